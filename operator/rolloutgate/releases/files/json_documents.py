"""JSON values, one after another, as `jq` and `kubectl get --watch -o json` print them."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from rolloutgate.releases.files import limits
from rolloutgate.releases.files.limits import DocumentError

_VISIBLE = re.compile(r"[^ \t\r\n]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _StreamDecoder(json.JSONDecoder):
    """Makes `json.loads` give every value in its input, where it would refuse a second one."""

    def decode(self, s: str, *_: Any) -> Iterator[tuple[int, Any]]:
        line, start, end = 1, 0, 0
        while found := _VISIBLE.search(s, end):
            line += s.count("\n", start, found.start())
            start = found.start()
            try:
                value, end = self.raw_decode(s, start)
                _check(value, 1)
            except json.JSONDecodeError:
                raise
            except RecursionError:
                raise DocumentError(line, limits.TOO_DEEP) from None
            except ValueError as error:
                # Python reads a number at the start of `InfinityMode: on`, which is no JSON at all.
                if s[start] not in "[{":
                    raise json.JSONDecodeError("Expecting value", s, start) from None
                raise DocumentError(line, f"in the value that starts here, {error}") from None
            yield line, value


def load(text: str | bytes | bytearray) -> Iterator[tuple[int, Any]]:
    """Each value, with the line on which it starts. Raises JSONDecodeError for text that is not JSON."""
    yield from json.loads(
        text, cls=_StreamDecoder, object_pairs_hook=_mapping, parse_float=_finite, parse_constant=_finite
    )


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        for key, value in pairs:
            if mapping[key] != value:
                raise ValueError(limits.repeated_key(key))
    return mapping


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:80]} is not a number that Kubernetes can store")
    return number


def _check(value: Any, depth: int) -> None:
    if type(value) not in (dict, list):
        return
    if depth > limits.MAX_DEPTH:
        raise ValueError(limits.TOO_DEEP)
    for item in (*value, *value.values()) if type(value) is dict else value:
        if type(item) is not str:
            _check(item, depth + 1)
        elif not item.isascii() and _SURROGATE.search(item):
            raise ValueError(f"the text {item[:80]!a} holds half of a surrogate pair")
