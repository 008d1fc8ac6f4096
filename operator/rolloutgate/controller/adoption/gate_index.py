"""Every gate in the watched namespaces, whichever shard judges it: those that were adopted, and users' own."""

from collections.abc import Callable, Collection, Iterable

from rolloutgate.api.fields import Json
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATES, Kind
from rolloutgate.controller.gates.reconciler import Reconciler
from rolloutgate.controller.settings import Settings
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.gate_store import GateStore
from rolloutgate.kube.sink import Name
from rolloutgate.releases.adoption.coverage import Coverage, covers_the_same

_NO_COVERAGE = Coverage()


class _GatesWithoutStatus(GateStore):
    """A status takes most of a gate's memory, and adoption reads only those of this shard."""

    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        super().put(kind, {key: value for key, value in body.items() if key != "status"}, witnessed=witnessed)

    def put_reply(self, body: Json, overwritten: Gate | None = None) -> None:
        super().put_reply({key: value for key, value in body.items() if key != "status"}, overwritten)


class GateIndex:
    """With `--gate-selector` it has watches of its own, since another shard's gate may cover a workload."""

    def __init__(
        self,
        reconciler: Reconciler,
        settings: Settings,
        gate_changed: Callable[[Name], None],
        namespace_changed: Callable[[str | None], None],
    ) -> None:
        """`gate_changed` is called for a change that adoption may have to answer."""
        self._gate_changed, self._namespace_changed = gate_changed, namespace_changed
        self._coverage: dict[str, Coverage] = {}
        self._adopted: dict[str, set[str]] = {}
        self._selector, self._in_shard, self._shard_feeds = settings.gate_selector, reconciler.gates, reconciler.feeds
        self._all, self.own_feeds = reconciler.gates, dict[str | None, Feed]()
        if str(settings.gate_selector):
            self._all, only = _GatesWithoutStatus(self._index), frozenset(settings.namespaces)
            self.own_feeds = {
                namespace: Feed(GATES, namespace, self._all, self.feed_changed, None, only)
                for namespace in settings.watched_namespaces
            }

    def any(self, name: Name) -> Gate | None:
        return self._all.by_name.get(name)

    def in_shard(self, name: Name) -> Gate | None:
        return self._in_shard.by_name.get(name)

    def feeds(self, namespace: str) -> list[Feed]:
        return [feeds.get(None) or feeds[namespace] for feeds in (self._shard_feeds, self.own_feeds) if feeds]

    def coverage(self, namespace: str) -> Coverage:
        return self._coverage.get(namespace, _NO_COVERAGE)

    def adopted(self, namespace: str) -> Collection[str]:
        return self._adopted.get(namespace, ())

    def namespaces_with_adopted(self) -> Iterable[str]:
        return self._adopted.keys()

    def put_reply(self, body: Json, overwritten: Gate | None) -> None:
        """Takes the answer to a write, without waiting for the watches."""
        if self.own_feeds:
            self._all.put_reply(body, overwritten)
        if self._selector.matches(body["metadata"].get("labels") or {}):
            self._in_shard.put_reply(body, overwritten)

    def feed_changed(self, feed: Feed) -> None:
        self._namespace_changed(feed.namespace)

    def changed_in_shard(self, name: Name, before: Gate | None, gate: Gate | None) -> None:
        if not self.own_feeds:
            self._index(name, before, gate)
        elif _read_by_adoption(before) != _read_by_adoption(gate):
            self._gate_changed(name)

    def _index(self, name: Name, before: Gate | None, gate: Gate | None) -> None:
        if _read_by_adoption(before) == _read_by_adoption(gate):
            return
        namespace = name[0]
        adopted = self._adopted.setdefault(namespace, set())
        (adopted.add if gate and gate.adoption else adopted.discard)(name[1])
        if not adopted:
            del self._adopted[namespace]
        if not covers_the_same(before, gate):
            coverage = self._coverage.setdefault(namespace, Coverage())
            if before:
                coverage.remove(before)
            if gate:
                coverage.add(gate)
            if not coverage:
                del self._coverage[namespace]
            self._namespace_changed(namespace)
        self._gate_changed(name)


def _read_by_adoption(gate: Gate | None) -> object:
    return gate and (
        gate.uid,
        gate.generation,
        gate.labels,
        gate.adoption,
        bool(gate.status and gate.status.any_rolled_back),
    )
