"""Orders copies of an object whose resourceVersions are not numbers.

A watch delivers versions in order. So if it has delivered the version that a live read returns, it is at least as far
as that read, and its last copy stands.
"""

from collections import OrderedDict

from rolloutgate.api.versions import Version, is_ordered

_CAPACITY = 10_000


class RecentVersions:
    """A bounded set of non-numeric resourceVersions, each with its object's UID. Numeric ones are not kept."""

    def __init__(self) -> None:
        self._pairs: OrderedDict[tuple[str, Version], None] = OrderedDict()

    def add(self, uid: str, version: Version) -> None:
        if version and not is_ordered(version):
            self._pairs[uid, version] = None
            if len(self._pairs) > _CAPACITY:
                self._pairs.popitem(last=False)

    def has(self, uid: str, version: Version) -> bool:
        return (uid, version) in self._pairs
