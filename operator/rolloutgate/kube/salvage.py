"""Reads JSON that the decoder refuses, far enough to say which object is at fault.

The API server stores objects nested 10,000 levels deep, and Python's decoders give up at about 1,000. Nothing here
recurses. The functions raise ValueError for text that is not JSON at all.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from rolloutgate.judge import fields
from rolloutgate.judge.fields import Json

# The API server drops unknown fields of metadata, so no stored object can hold this one.
_WHY = "rolloutgate.io/unreadable"
_KEPT_LEVELS = 100
_NEXT_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+")*+([\[\]{}])', re.DOTALL)
_CUT = "\x00cut off by RolloutGate"


def why_unreadable(body: Json) -> str:
    """Empty, unless `read_object` could keep only this object's metadata."""
    return fields.text(fields.mapping(body, "metadata"), _WHY)


def read_object(raw: bytes, error: Exception) -> dict[str, Any]:
    """The object's metadata with the reason, or the whole of it if only its managedFields were at fault."""
    body = read_top(raw, _KEPT_LEVELS)
    meta = fields.mapping(body, "metadata")
    if not fields.text(meta, "name"):
        raise ValueError(str(error))
    drop_field_sets(body)
    if not isinstance(error, RecursionError):
        why = f"its JSON cannot be decoded: {fields.clip(str(error), 100)}"
    elif json.dumps(_CUT) in json.dumps(body):
        why = f"it is nested {max(level for level, _, _ in _containers(raw))} levels deep, which is too deep to read"
    else:
        return body
    return {"metadata": {**meta, _WHY: why}}


def drop_field_sets(body: Json) -> None:
    """Nothing reads them, and they are the only part of a workload or a gate that may be nested without limit."""
    for entry in fields.mappings(fields.mapping(body, "metadata"), "managedFields"):
        if isinstance(entry, dict):
            entry.pop("fieldsV1", None)


def read_top(raw: bytes, levels: int) -> dict[str, Any]:
    """A JSON object, with a piece of text in place of each list or map below that many levels."""
    parts: list[bytes] = []
    position = 0
    for level, start, end in _containers(raw):
        if level == levels + 1:
            parts += raw[position:start], msgspec.json.encode(_CUT)
            position = end
    value = json.loads(b"".join([*parts, raw[position:]]).decode(errors="replace"))
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    return value


def objects_at(raw: bytes, level: int) -> list[bytes]:
    """The text of each map at that level. The outermost is level 1."""
    return [raw[start:end] for at, start, end in _containers(raw) if at == level and raw[start] == ord("{")]


def _containers(raw: bytes) -> Iterator[tuple[int, int, int]]:
    """The level, start and end of each list and map, in the order in which they end."""
    starts: list[int] = []
    position = 0
    while found := _NEXT_BRACKET.match(raw, position):
        position = found.end()
        if found[1] in b"[{":
            starts.append(position - 1)
        elif starts:
            yield len(starts), starts.pop(), position
    if starts:
        raise ValueError("it is cut short")
