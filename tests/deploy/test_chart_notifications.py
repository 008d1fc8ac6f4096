"""The chart's destinations as the operator reads them, and those that it refuses. Nothing is sent."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
import yaml

from hack.manifests import CHART
from hack.tools import ROOT
from rolloutgate.api import limits
from rolloutgate.api.config import Config, Destination, DestinationType
from tests.deploy.rendering import config_text, only, read_as_mounted, render, template
from tests.integration.kubeconfig.certificates import Certificate

HELMS = ["helm3", "helm4"]
URL = "https://hooks.example.com/hunter2"
TOKEN = {"secretName": "login", "key": "token"}
HOOK = {"name": "a", "type": "webhook", "url": URL}
COMMITS = {**HOOK, "type": "github", "tokenFile": TOKEN, "repositories": ["a/b"], "namespaces": ["shop"]}


def without(destination, key):
    return {name: value for name, value in destination.items() if name != key}


@pytest.mark.parametrize("helm", HELMS)
def test_the_operator_reads_what_the_values_say(helm, tmp_path):
    stored = {
        ("secret", "login", "token"): "token\n",
        ("secret", "login", "key"): "whsec_c2lnbmluZw==",
        ("secret", "123", "true"): URL,
        ("configMap", "trust", "ca.crt"): Certificate("test", authority=True).pem,
    }
    (own_file := tmp_path / "token").write_text("own")
    everything = {
        "name": "default",
        "type": "webhook",
        "url": f"{URL}/@a?b={{{{c}}}}&d=%2F'e'",
        "signingKeyFile": {"secretName": "login", "key": "key"},
        "tokenFile": TOKEN,
        "caFile": {"configMapName": "trust", "key": "ca.crt"},
        "states": ["Failed", "Progressing"],
        "namespaces": ["shop", "123"],
        "gateSelector": "team in (a,b),!legacy",
    }
    chat = {"urlFile": {"secretName": "123", "key": "true"}}
    given = [
        everything,
        {"name": "1", "type": "slack", **chat},
        {"name": "t" * 63, "type": "teams", **chat},
        {**without(COMMITS, "url"), "name": "public", "repositories": ["a/.github", "b/*"]},
        {**COMMITS, "name": "own", "type": "gitlab", "tokenFile": str(own_file), "repositories": ["a/b/c", "a/b/*"]},
    ]
    # A source with a destination's name, whose files must not clash with that one's.
    checks = {"prometheus": {"default": {"url": URL, "caFile": everything["caFile"]}}}
    objects = render({"notifications": given, "checks": checks}, helm=helm)

    def mounted(each):
        paths = {key: str(tmp_path / "notifications" / each["name"] / key) for key in each}
        return {key: paths[key] if isinstance(value, dict) else value for key, value in each.items()}

    config = read_as_mounted(objects, stored, tmp_path)
    assert config.notifications == msgspec.convert([mounted(each) for each in given], tuple[Destination, ...])
    assert (tmp_path / "notifications/1/urlFile").read_text() == URL
    assert "hunter2" not in json.dumps(objects), "only the Secret may hold the file"


def test_the_schema_has_every_key_and_type():
    schema = json.loads((CHART / "values.schema.json").read_text())
    own = schema["definitions"]["destination"]["properties"]
    assert set(own) == {field.encode_name for field in msgspec.structs.fields(Destination)}
    assert own["type"]["enum"] == list(DestinationType)
    assert schema["properties"]["notifications"]["maxItems"] == limits.MAX_DESTINATIONS


def test_a_change_rolls_the_pods_and_grants_no_right():
    changes = [], [COMMITS], [{**COMMITS, "states": ["Failed"]}], [{**COMMITS, "tokenFile": {**TOKEN, "key": "b"}}]
    rendered = [render({"notifications": each, "crds": {"enabled": False}}) for each in changes]
    assert len({json.dumps(only(objects, "Deployment")["spec"]["template"]) for objects in rendered}) == len(changes)
    rest = [[each for each in objects if each["kind"] not in ("Deployment", "Secret")] for objects in rendered]
    assert rest[0] == rest[1]


REFUSED_BY_SCHEMA = [
    URL,
    {**HOOK, "token": "hunter2"},
    without(HOOK, "name"),
    without(HOOK, "type"),
    {**HOOK, "name": "A_b"},
    {**HOOK, "type": "email"},
    {**HOOK, "url": [URL]},
    {**HOOK, "tokenFile": {"secretName": "a"}},
    {**HOOK, "signingKeyFile": {"configMapName": "a", "key": "b"}},
    {**without(HOOK, "url"), "urlFile": {"configMapName": "a", "key": "b"}},
    {**HOOK, "states": ["failed"]},
    {**HOOK, "states": []},
    {**HOOK, "namespaces": []},
    {**HOOK, "namespaces": None},
    {**COMMITS, "repositories": []},
]


@pytest.mark.parametrize("helm", HELMS)
def test_the_schema_refuses_bad_destinations(helm):
    done = template({"notifications": [*REFUSED_BY_SCHEMA, HOOK]}, helm=helm)
    refused = {int(index) for index in re.findall(r"notifications[./](\d+)", done.stderr)}
    assert refused == set(range(len(REFUSED_BY_SCHEMA)))
    assert done.returncode and "hunter2" not in done.stderr


REFUSED = [
    ({**HOOK, "name": "first"}, ".name: an earlier destination has it too"),
    (without(HOOK, "url"), ".url is missing"),
    ({**HOOK, "url": "hooks.example.com/hunter2"}, ".url must be an address"),
    ({**COMMITS, "url": ""}, ".url must be an address"),
    ({**HOOK, "urlFile": TOKEN}, ": url cannot go with urlFile"),
    ({**without(HOOK, "url"), "urlFile": URL}, ": urlFile must be an absolute path"),
    ({**HOOK, "signingKeyFile": "whsec_hunter2"}, ": signingKeyFile must be an absolute path"),
    ({**HOOK, "url": "http://example.com/hunter2", "caFile": TOKEN}, ": caFile needs a url that begins with https://"),
    ({**COMMITS, "url": "https://me:hunter2@example.com"}, ": tokenFile cannot go with a user"),
    ({**HOOK, "type": "teams", "signingKeyFile": TOKEN}, ".signingKeyFile is only for the type webhook"),
    ({**HOOK, "type": "slack", "tokenFile": TOKEN}, ".tokenFile is not for slack"),
    ({**HOOK, "repositories": ["a/b"]}, ".repositories is only for"),
    *((without(COMMITS, key), f".{key} is missing") for key in ("repositories", "namespaces", "tokenFile")),
    ({**COMMITS, "repositories": ["a/b", "https://hunter2@example.com/a/b"]}, ".repositories[1] must be a path"),
    ({**COMMITS, "type": "gitlab", "repositories": ["*"]}, ".repositories[0] must be a path"),
]


def test_bad_destinations_are_refused_without_being_printed():
    def refusal(case):
        return template({"notifications": [{**HOOK, "name": "first"}, case[0]]})

    with ThreadPoolExecutor(2) as pool:
        for (_, says), done in zip(REFUSED, pool.map(refusal, REFUSED), strict=True):
            assert done.returncode and f"notifications[1]{says}" in done.stderr
            assert "hunter2" not in done.stderr


def test_the_pages_values_render():
    (block,) = re.findall(r"^```yaml\n(notifications:.*?)^```", (ROOT / "docs/install.md").read_text(), re.S | re.M)
    values = yaml.safe_load(block)
    config = msgspec.json.decode(config_text(render(values)), type=Config)
    assert [each.name for each in config.notifications] == [each["name"] for each in values["notifications"]]
