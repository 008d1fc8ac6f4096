"""The newest known version of each gate."""

from collections.abc import Callable, Set

from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import Kind
from rolloutgate.api.versions import Version, is_older, is_same_or_older, version_of
from rolloutgate.judge import fields
from rolloutgate.judge.fields import Json
from rolloutgate.kube.feed import Name, name_of
from rolloutgate.kube.tombstones import FOR_GOOD, Tombstones


class Gates:
    """A feed's sink. `changed` gets the name and the gate as it was and as it is, either of which may be None."""

    def __init__(self, changed: Callable[[Name, Gate | None, Gate | None], None]) -> None:
        self.by_name: dict[Name, Gate] = {}
        self._changed = changed
        self._tombstones = Tombstones()

    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        name, version = name_of(body), version_of(body)
        before = self.by_name.get(name)
        if before and is_same_or_older(version, before.version):
            return
        gate = read_gate(body)
        if not self._tombstones.buries(gate.uid, version):
            self.by_name[name] = gate
            self._changed(name, before, gate)

    def delete(self, kind: Kind, body: Json) -> None:
        name, version = name_of(body), version_of(body)
        uid, held = fields.text(fields.mapping(body, "metadata"), "uid"), self.by_name.get(name)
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
        if version == FOR_GOOD:
            self._tombstones.clear()
