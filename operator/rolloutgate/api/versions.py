"""resourceVersions, which are read here and nowhere else.

etcd's are whole numbers that grow with each write, and some clusters count from 19 digits. An aggregated API server
may use any text, and then two versions are only equal or not.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

# `str` gives back the server's exact text. Zero stands for an object that has no version, as in a file.
Version = int | str

# Python converts no more digits than this under its strictest setting. A longer version is kept as text.
_NUMBER = re.compile("[1-9][0-9]{0,639}")


def read_version(value: object) -> Version:
    if type(value) is not str:
        return 0
    return int(value) if _NUMBER.fullmatch(value) else value or 0


def version_of(body: Mapping[str, Any]) -> Version:
    meta = body.get("metadata")
    return read_version(meta.get("resourceVersion")) if isinstance(meta, dict) else 0


def is_ordered(version: Version) -> bool:
    return isinstance(version, int) and version > 0


def is_older(version: Version, other: Version) -> bool:
    """False where that cannot be known."""
    return isinstance(version, int) and isinstance(other, int) and 0 < version < other


def highest(versions: Iterable[Version]) -> Version:
    """Zero if none of them is a number."""
    return max((each for each in versions if isinstance(each, int)), default=0)


def is_same_or_older(version: Version, other: Version) -> bool:
    """Whether a copy at `version` is known to add nothing to one at `other`."""
    return (version == other and version != 0) or is_older(version, other)
