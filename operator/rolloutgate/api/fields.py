"""Reads objects that may be as odd as their schemas allow. A field of the wrong type reads as a missing one."""

import sys
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

Json = Mapping[str, Any]
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
NOTHING: Mapping[str, Any] = {}


def mapping(parent: Json, *path: str) -> Json:
    for name in path:
        child = parent.get(name)
        if type(child) is not dict:
            return NOTHING
        parent = child
    return parent


def mappings(parent: Json, name: str) -> list[Json]:
    value = parent.get(name)
    return [item for item in value if type(item) is dict] if type(value) is list else []


def text(parent: Json, name: str) -> str:
    value = parent.get(name)
    return value if type(value) is str else ""


def shared_text(parent: Json, name: str) -> str:
    """Text that many objects repeat, held in memory once."""
    value = parent.get(name)
    return sys.intern(value) if type(value) is str else ""


def optional_integer(parent: Json, name: str) -> int | None:
    """Some controllers publish a number as text."""
    value = parent.get(name)
    if type(value) is str and value.isdecimal() and len(value) < 19:
        return int(value)
    if type(value) is float and value.is_integer():
        value = int(value)
    return value if type(value) is int and abs(value) < 2**63 else None


def count(parent: Json, name: str, default: int = 0) -> int:
    value = optional_integer(parent, name)
    return default if value is None else min(max(value, 0), 2**31 - 1)


def flag(parent: Json, name: str) -> bool:
    return parent.get(name) is True


def optional_time(parent: Json, name: str) -> datetime | None:
    value = parent.get(name)
    if type(value) is str:
        try:
            value = datetime.fromisoformat(value)
        except ValueError:
            return None
    if not isinstance(value, datetime) or not 1970 <= value.year < 9000:
        return None
    return value if value.tzinfo else value.replace(tzinfo=UTC)


def time(parent: Json, name: str) -> datetime:
    return optional_time(parent, name) or LONG_AGO
