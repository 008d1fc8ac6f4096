"""An object that cannot be decoded is named, and leaves the rest of its list or watch readable."""

import asyncio
import json

import pytest

from rolloutgate.api.kinds import BUILT_IN, DEPLOYMENT
from rolloutgate.controller.kopf_adapter.stream import WatchStream
from rolloutgate.kube.decoding import decode, read_event, read_page
from rolloutgate.kube.errors import UnreachableError, UnreadableObjectError
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.undecodable import why_unreadable

META = {"name": "odd", "uid": "u", "resourceVersion": "7", "annotations": {"a": '}]\\"[{\\'}}
SOUND = b'{"metadata":{"name":"sound"},"spec":{"a":["}",{"b":1}]}}'
# More than any version of Python decodes.
DEEP = b'{"a":' * 100_000 + b"1" + b"}" * 100_000


def odd(value):
    return b'{"data":%b,"metadata":%b}' % (value, json.dumps(META).encode())


@pytest.fixture(
    params=[
        pytest.param((DEEP, "nested 100001 levels"), id="maps"),
        pytest.param((b"[" * 100_000 + b"]" * 100_000, "nested 100001 levels"), id="lists"),
        pytest.param((b'"\xff"', "cannot be decoded"), id="not UTF-8"),
        pytest.param((b'"\\ud800"', "cannot be decoded"), id="half a surrogate pair"),
        pytest.param((b"1e999", "cannot be decoded"), id="a number out of range"),
    ]
)
def case(request):
    return odd(request.param[0]), request.param[1]


def test_in_a_list(case):
    raw, words = case
    page = read_page(b'{"items":[%b,%b,%b],"metadata":{"resourceVersion":"9","continue":"c"}}' % (SOUND, raw, SOUND))
    first, second, third = (decode(item, partial=True) for item in page.items)
    assert (page.metadata.version, page.metadata.next) == ("9", "c")
    assert first == third == json.loads(SOUND)
    assert META.items() <= second["metadata"].items()
    assert words in why_unreadable(second)


def test_in_a_watch(case):
    raw, words = case
    change, body = read_event(b'{"type":"DELETED","object":%b}' % raw)
    assert (change, body["metadata"]["resourceVersion"]) == ("DELETED", "7")
    assert words in why_unreadable(body)


def test_a_caller_that_needs_all_of_it_gets_an_error_with_its_name(case):
    raw, words = case
    with pytest.raises(UnreadableObjectError, match=f"Widget/odd: .*{words}"):
        decode(raw, kind="Widget")


@pytest.mark.parametrize("other", [b"{}", DEEP], ids=["plain", "deep"])
def test_only_the_depths_of_managed_fields_are_kept_from_kopf(other):
    entries = b'[{"time":"t","fieldsV1":{"f:spec":{"f:template":{"f:spec":{}}}}},{"fieldsV1":%b}]' % other
    line = b'{"type":"ADDED","object":{"metadata":{"name":"web","managedFields":%b},"spec":{"a":1}}}\n' % entries
    feed = Feed(BUILT_IN[DEPLOYMENT], None, None, lambda _: None)
    feed.needs_list = False

    async def relay():
        content = asyncio.StreamReader()
        content.feed_data(line)
        content.feed_eof()
        return [each async for each in WatchStream(content, feed).iter_chunked(2**20)]

    (body,) = (json.loads(each)["object"] for each in asyncio.run(relay()))
    assert (body["spec"], why_unreadable(body)) == ({"a": 1}, "")
    assert body["metadata"]["managedFields"][0] == {"time": "t", "fieldsV1": {"f:spec": {"f:template": {"f:spec": {}}}}}


@pytest.mark.parametrize("read", [decode, read_page, read_event])
@pytest.mark.parametrize("raw", [b"", b"<html>", b"[]", b'{"items":[{"a":', b'{"a":"', b"}}}", b"[" * 100_000], ids=len)
def test_what_is_no_answer_of_an_api_server_is_an_error(read, raw):
    with pytest.raises(UnreachableError):
        read(raw)
