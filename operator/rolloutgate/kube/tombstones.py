"""Watches and live reads overtake each other. Remembering deletions keeps a late copy from bringing an object back."""

import math
from collections import OrderedDict

from rolloutgate.api.versions import Version, is_older, is_same_or_older

# In place of a version: later than any.
ALL_VERSIONS = math.inf
_CAPACITY = 10_000


class Tombstones:
    """The UIDs of recently deleted objects, each with the version up to which copies of it are stale."""

    def __init__(self) -> None:
        self._versions: OrderedDict[str, Version | float] = OrderedDict()

    def add(self, uid: str, version: Version | float) -> None:
        """Copies up to this version are stale. A later one is not: the object may only have left a label selector."""
        known = self._versions.get(uid, 0)
        if uid and not isinstance(known, float) and (isinstance(version, float) or not is_older(version, known)):
            self._versions[uid] = version
            if len(self._versions) > _CAPACITY:
                self._versions.popitem(last=False)

    def is_deleted(self, uid: str, version: Version) -> bool:
        until = self._versions.get(uid, 0)
        return isinstance(until, float) or is_same_or_older(version, until)

    def remove_unless_newer(self, uid: str, listed_at: Version) -> None:
        """Call it when a list holds the object. The tombstone stays only if its version is later than the list's."""
        until = self._versions.get(uid, 0)
        if isinstance(until, float) or not is_older(listed_at, until):
            self._versions.pop(uid, None)

    def clear(self) -> None:
        self._versions.clear()
