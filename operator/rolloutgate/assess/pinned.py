"""The live store, with some objects as they were a moment ago."""

from collections.abc import Collection, Mapping

from rolloutgate.api.kinds import Key, Kind
from rolloutgate.api.selectors import Selector
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Availability, Snapshot


class PinnedSnapshot(Snapshot):
    """An object may change while an expression is evaluated on it. The judge must see the copy that was evaluated."""

    def __init__(self, store: Snapshot, pinned: Mapping[Key, Record | None]) -> None:
        """None stands for an object that was not there yet."""
        super().__init__(record for record in pinned.values() if record)
        self._store, self._pinned = store, pinned

    def availability(self, kind: Kind, namespace: str) -> Availability:
        return self._store.availability(kind, namespace)

    def get(self, key: Key) -> Record | None:
        return self._pinned[key] if key in self._pinned else self._store.get(key)

    def has_any(self, kind: Kind) -> bool:
        return bool(self.all(kind))

    def all(self, kind: Kind, namespace: str | None = None) -> list[Record]:
        return self._merge(self._store.all(kind, namespace), super().all(kind, namespace))

    def children(self, parent: str) -> Collection[Record]:
        return self._merge(self._store.children(parent), super().children(parent))

    def select_names(self, kind: Kind, namespace: str, selector: Selector) -> set[str]:
        pinned = {key.name for key in self._pinned if key[:2] == (kind, namespace)}
        live = self._store.select_names(kind, namespace, selector) - pinned
        return live | super().select_names(kind, namespace, selector)

    def _merge(self, live: Collection[Record], pinned: Collection[Record]) -> list[Record]:
        return [*(record for record in live if record.meta.key not in self._pinned), *pinned]
