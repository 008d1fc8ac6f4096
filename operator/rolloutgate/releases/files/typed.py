"""A file of settings, converted to its type, with errors in the words of YAML."""

import difflib
import os
import re
from typing import Any, TypeVar, overload

import msgspec
import msgspec.inspect

from rolloutgate.api.checks import DNS_LABEL, HEADER_NAME
from rolloutgate.api.text import clip
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files import sources

T = TypeVar("T")

_TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "null": "nothing",
}
_PATTERNS = {
    DNS_LABEL: "it may hold only lower-case letters, digits and hyphens",
    HEADER_NAME: "it is not the name of a header",
}


class FieldError(Exception):
    """The text begins with the key that is at fault."""


def documents_in(path: str, flag: str) -> list[tuple[str, Any]]:
    """Each with its place. Raises ReleaseError."""
    if not path or os.path.isdir(path):
        raise ReleaseError(f"{flag} takes a file, and {path} is a folder" if path else f"{flag} is empty")
    return list(sources.documents([path], recursive=False))


def one_document(path: str, flag: str) -> Any:
    """None for a file that is empty. Raises ReleaseError."""
    found = documents_in(path, flag)
    if len(found) > 1:
        raise ReleaseError(f"{found[1][0]}: {flag} takes one document, and a second begins here")
    return found[0][1] if found else None


@overload
def convert(value: Any, shape: type[T], place: str) -> T: ...
@overload
def convert(value: Any, shape: Any, place: str) -> Any: ...
def convert(value: Any, shape: Any, place: str) -> Any:
    """`place` is the key that holds `value`. Raises FieldError."""
    known = {
        name for each in msgspec.json.schema(shape).get("$defs", {}).values() for name in each.get("properties", ())
    }
    try:
        return msgspec.convert(_without_blanks(value, known), shape)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).rpartition(" - at `$") if " - at `$" in str(error) else (str(error), "", "")
    place += path.rstrip("`")
    if found := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL):
        place += f".{key_text(found[2])}"
        cause = _unknown(found[2], known) if "unknown" in found[1] else "it is missing"
    elif cause.startswith("Invalid enum value"):
        cause = f"it must be one of {', '.join(_choices(shape, path))}"
    else:
        cause = _reworded(cause)
    raise FieldError(f"{place.lstrip('.')}: {cause}" if place else cause)


def key_text(key: object) -> str:
    """A key that is no plain word is cut at its first odd character: it may be a whole line, password included."""
    plain = re.match(r"[-\w.]*", text := str(key))
    assert plain
    return clip(text if plain[0] == text else f"{plain[0]}…", 80)


def _without_blanks(value: Any, known: set[str]) -> Any:
    """A known key with no value counts as unset. Any other stays, to be refused: `{a:b}` is such a key."""
    if isinstance(value, dict):
        return {
            key: _without_blanks(item, known) for key, item in value.items() if item is not None or key not in known
        }
    return [_without_blanks(item, known) for item in value] if isinstance(value, list) else value


def _unknown(key: str, known: set[str]) -> str:
    if key in known:
        return "this key does not belong here. Check its indentation"
    close = difflib.get_close_matches(key[:80], sorted(known), n=1, cutoff=0.7)
    return "there is no such key" + (f". Did you mean {close[0]}?" if close else "")


def _choices(shape: Any, path: str) -> list[str]:
    """The values that the field at this path, such as `.notifications[0].type`, may have."""
    info = msgspec.inspect.type_info(shape)
    for step in (*re.findall(r"\w+|\[", re.sub(r"\[[^]]*]", "[", path)), ""):
        info = next(each for each in getattr(info, "types", (info,)) if not isinstance(each, msgspec.inspect.NoneType))
        if step == "[":
            info = getattr(info, "item_type", None) or getattr(info, "value_type", info)
        else:
            info = next((each.type for each in getattr(info, "fields", ()) if each.encode_name == step), info)
    return list(map(str, getattr(info, "values", None) or getattr(info, "cls", ())))


def _reworded(cause: str) -> str:
    if found := re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", cause):
        wanted = [_TYPE_NAMES.get(each, each) for each in found[1].split(" | ") if each != "null"]
        quotes = ". Put it in quotes" if wanted == ["text"] and found[2] in ("int", "float", "bool") else ""
        return f"expected {' or '.join(wanted)}, but found {_TYPE_NAMES.get(found[2], found[2])}{quotes}"
    if " matching regex " in cause:
        plain = (words for pattern, words in _PATTERNS.items() if cause.endswith(repr(pattern)))
        return next(plain, "it holds a character that is not allowed there")
    if cause.endswith("of length >= 1"):
        return "it is empty"
    cause = re.sub(r"`(\w+)`", lambda found: _TYPE_NAMES.get(found[1], found[1]), cause)
    return clip(cause[0].lower() + cause[1:])
