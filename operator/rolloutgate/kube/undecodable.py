"""Reads JSON that the decoder refuses, far enough to say which object is at fault.

The API server stores objects nested 10,000 levels deep, and Python's decoders give up at about 1,000. Nothing here
recurses. The functions raise ValueError for text that is not JSON at all.
"""

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.text import clip

# The API server drops unknown fields of metadata, so no stored object can hold this one.
_WHY = "rolloutgate.io/unreadable"
_KEPT_LEVELS, _FIELD_SET_LEVELS, _SKIPPED_LEVELS = 100, 32, 16
_NO_BRACKET = rb'[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"'
_CUT = "\x00cut off by RolloutGate"


def why_unreadable(body: Json) -> str:
    """Empty, unless `read_object` could keep only this object's metadata."""
    return fields.text(fields.mapping(body, "metadata"), _WHY)


def read_object(raw: bytes, error: Exception) -> dict[str, Any]:
    """The object's metadata with the reason, or the whole of it if only its managedFields were at fault."""
    found = list(_containers(raw, 1))
    body = _without(raw, [(start, end) for level, start, end in found if level == _KEPT_LEVELS])
    meta = fields.mapping(body, "metadata")
    if not fields.text(meta, "name"):
        raise ValueError(str(error))
    cut_field_sets(body)
    if not isinstance(error, RecursionError):
        why = f"its JSON cannot be decoded: {clip(str(error), 100)}"
    elif json.dumps(_CUT) in json.dumps(body):
        why = f"it is nested {max(found)[0] + _SKIPPED_LEVELS} levels deep, which is too deep to read"
    else:
        return body
    return {"metadata": {**meta, _WHY: why}}


def cut_field_sets(body: Json) -> None:
    """They are the only part of a workload or a gate that may be nested without limit. Real ones are left whole."""
    level = fields.mappings(fields.mapping(body, "metadata"), "managedFields")
    for _ in range(_FIELD_SET_LEVELS):
        level = [child for each in level for child in each.values() if type(child) is dict]
    for each in level:
        if isinstance(each, dict):
            each.clear()


def split(raw: bytes, level: int) -> tuple[dict[str, Any], list[bytes]]:
    """A JSON object down to that level, and the text of each map at that level. The outermost is level 1."""
    spans = [(start, end) for at, start, end in _containers(raw, level) if at == level]
    return _without(raw, spans), [raw[start:end] for start, end in spans if raw[start] == ord("{")]


def _without(raw: bytes, spans: list[tuple[int, int]]) -> dict[str, Any]:
    """Decodes a JSON object, with a piece of text in place of each span."""
    parts: list[bytes] = []
    position = 0
    for start, end in spans:
        parts += raw[position:start], msgspec.json.encode(_CUT)
        position = end
    value = json.loads(b"".join([*parts, raw[position:]]).decode(errors="replace"))
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return value


def _containers(raw: bytes, exact: int) -> Iterator[tuple[int, int, int]]:
    """The level, start and end of lists and maps, in the order in which they end.

    Below level `exact`, those that are _SKIPPED_LEVELS deep or less are passed over, which is far quicker.
    """
    starts: list[int] = []
    position = 0
    every, deep_only = _next_bracket(0), _next_bracket(_SKIPPED_LEVELS)
    while found := (every if len(starts) < exact else deep_only).match(raw, position):
        position = found.end()
        if found[1] in b"[{":
            starts.append(position - 1)
        elif starts:
            yield len(starts), starts.pop(), position
    if starts:
        raise ValueError("it is cut short")


@functools.cache
def _next_bracket(skipped_levels: int) -> re.Pattern[bytes]:
    between = b"(?:%b)*+" % _NO_BRACKET
    for _ in range(skipped_levels):
        between = rb"(?:%b|[\[{]%b[\]}])*+" % (_NO_BRACKET, between)
    return re.compile(between + rb"([\[\]{}])", re.DOTALL)
