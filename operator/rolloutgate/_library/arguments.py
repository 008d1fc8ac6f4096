"""Checks a Python caller's arguments, as typer checks the command line's. Each function raises ReleaseError."""

import os
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from rolloutgate.api.text import clip
from rolloutgate.releases import times
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.sources import Source

FilePath = str | os.PathLike[str]
Manifests = FilePath | Mapping[str, Any] | Iterable[FilePath | Mapping[str, Any]]
Duration = float | timedelta


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise _expected(name, "text", value)
    return value


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def path(name: str, value: object) -> str:
    return text(name, os.fspath(value) if isinstance(value, os.PathLike) else value)


def sources(value: object) -> list[Source]:
    given = value if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) else [value]
    found: list[Source] = []
    for each in given:
        if not isinstance(each, str | os.PathLike | Mapping):
            raise _expected("manifests", "a path or a dict", each)
        found.append(each if isinstance(each, Mapping) else path("manifests", each))
    if not found:
        raise ReleaseError("manifests is empty")
    return found


def duration(name: str, value: object) -> timedelta | None:
    if value is None:
        return None
    seconds = value.total_seconds() if isinstance(value, timedelta) else value
    if not isinstance(seconds, int | float) or not 0 <= seconds <= times.LONGEST_DURATION.total_seconds():
        raise _expected(name, "seconds or a timedelta, from 0 to a year", value)
    return timedelta(seconds=seconds)


def instant(name: str, value: object) -> datetime | None:
    if value is None:
        return None
    if not isinstance(value, datetime):
        raise _expected(name, "a datetime", value)
    if mistake := times.mistake_in(value):
        raise ReleaseError(f"{name}: {value.isoformat()} {mistake}")
    return value.astimezone(UTC)


def _expected(name: str, what: str, value: object) -> ReleaseError:
    return ReleaseError(f"{name}: expected {what}, but found {clip(repr(value), 60)}")
