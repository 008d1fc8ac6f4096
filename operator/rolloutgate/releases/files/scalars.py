"""What a YAML scalar means to kubectl. PyYAML differs: it reads dates and 12:30 as values, and y and 1e3 as text."""

import base64
import math
import re

Scalar = str | int | float | bool | None

_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"), False),
}
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(?P<octal>0[0-7]*)|[1-9][0-9]{0,19})")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_SEPARATOR = re.compile(r"(?<=[0-9])_(?=[0-9])")
_TAG = "tag:yaml.org,2002:"
_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}


def unquoted(text: str) -> Scalar:
    """Raises ValueError for a number that JSON, and so Kubernetes, cannot hold."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "+-.0123456789":
        return text
    if _NOT_FINITE.fullmatch(text):
        raise ValueError(f"{text} is not a number that Kubernetes can store. Put it in quotes")
    # After a leading point, an underscore counts as a separator only between two digits.
    digits = _SEPARATOR.sub("", text) if text[0] == "." else text.replace("_", "")
    if integer := _INTEGER.fullmatch(digits):
        number = int(digits, 8 if integer["octal"] else 0)
        if -(2**63) <= number < 2**64:
            return number
    return float(digits) if _FLOAT.fullmatch(digits) and math.isfinite(float(digits)) else text


def tagged(tag: str, text: str) -> Scalar:
    name = tag.removeprefix(_TAG)
    if name == "binary":
        return base64.b64decode(text).decode(errors="replace")
    if name not in _TYPES:
        return text
    value = unquoted(text)
    if type(value) not in _TYPES[name]:
        raise ValueError(f"{text[:80]!r} is not a !!{name}")
    return value


def as_key(value: object) -> str:
    """JSON has only text for keys, so `80:` is "80" and `on:` is "true"."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str | int | float):
        return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    raise ValueError("a key must be text or a number. If this is a template, render it first")


def needs_quotes(text: str) -> bool:
    return bool(_NOT_FINITE.fullmatch(text)) or not isinstance(unquoted(text), str)
