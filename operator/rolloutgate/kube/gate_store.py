"""The newest known version of each gate."""

from collections.abc import Callable, Set

from msgspec.structs import replace

from rolloutgate.api.fields import Json
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import Kind
from rolloutgate.api.versions import Version, highest, is_older, is_same_or_older, version_of
from rolloutgate.kube.recent_versions import RecentVersions
from rolloutgate.kube.sharing import with_shared_text
from rolloutgate.kube.sink import Name, name_of, uid_of
from rolloutgate.kube.tombstones import ALL_VERSIONS, Tombstones


class GateStore:
    """The RolloutGates that a feed has delivered, kept in order with the replies to live reads and status writes."""

    def __init__(self, changed: Callable[[Name, Gate | None, Gate | None], None]) -> None:
        """`changed` gets the name and the gate as it was and as it is, either of which may be None."""
        self.by_name: dict[Name, Gate] = {}
        self._changed = changed
        self._tombstones = Tombstones()
        # Non-numeric versions: those that a list or a watch has delivered, and those that our own writes replaced.
        self._from_feed, self._overwritten = RecentVersions(), RecentVersions()

    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        self._from_feed.add(uid_of(body), version_of(body))
        if name_of(body) not in self.by_name or not self._overwritten.has(uid_of(body), version_of(body)):
            self._put(body)

    def put_reply(self, body: Json, overwritten: Gate | None = None) -> None:
        """Takes the answer to a live read, or to a write that replaced `overwritten`."""
        if overwritten and overwritten.version != version_of(body):
            self._overwritten.add(overwritten.uid, overwritten.version)
        if not self._from_feed.has(uid_of(body), version_of(body)):
            self._put(body)

    def highest_version(self, kind: Kind, namespace: str | None) -> Version:
        return highest(gate.version for gate in self.by_name.values() if namespace in (None, gate.namespace))

    def forget_contradictions(self, kind: Kind, body: Json, listed_at: Version) -> None:
        held = self.by_name.get(name_of(body))
        if held and is_older(version_of(body), held.version) and is_same_or_older(held.version, listed_at):
            self.forget(held)
        self._tombstones.remove_unless_newer(uid_of(body), listed_at)

    def _put(self, body: Json) -> None:
        name, version = name_of(body), version_of(body)
        before = self.by_name.get(name)
        if before and is_same_or_older(version, before.version):
            return
        gate = read_gate({**body, **{part: with_shared_text(body.get(part)) for part in ("spec", "status")}})
        gate = replace(gate, namespace=name[0], labels=with_shared_text(gate.labels))
        if not self._tombstones.is_deleted(gate.uid, version):
            self.by_name[name] = gate
            self._changed(name, before, gate)

    def delete(self, kind: Kind, body: Json) -> None:
        name, version = name_of(body), version_of(body)
        uid, held = uid_of(body), self.by_name.get(name)
        # A watch with a label selector also sends DELETED for a gate that stops matching. That one may come back.
        self._tombstones.add(uid, version)
        if held and (is_older(held.version, version) or (held.uid == uid and not is_older(version, held.version))):
            self._changed(name, self.by_name.pop(name), None)

    def forget(self, gate: Gate) -> None:
        """A live read showed that this gate is gone, or is no longer selected."""
        name = (gate.namespace, gate.name)
        self._tombstones.add(gate.uid, gate.version)
        if self.by_name.get(name) is gate:
            self._changed(name, self.by_name.pop(name), None)

    def prune(self, kind: Kind, namespace: str | None, listed: Set[Name], version: Version | float) -> None:
        for name, gate in list(self.by_name.items()):
            newer = not isinstance(version, float) and is_older(version, gate.version)
            if namespace in (None, gate.namespace) and name not in listed and not newer:
                self.forget(gate)
        if version == ALL_VERSIONS:
            self._tombstones.clear()
