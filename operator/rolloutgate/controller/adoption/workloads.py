"""The workloads of one covered namespace, by the gate that each would belong to."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from rolloutgate.api.adoption import BUILT_IN_KINDS, MIN_READY, ROLLOUT, VERSION_LABELS
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Key, Kind
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.sink import Name
from rolloutgate.kube.view import View
from rolloutgate.releases.adoption import members
from rolloutgate.releases.adoption.coverage import Coverage
from rolloutgate.releases.adoption.plan import Release
from rolloutgate.releases.adoption.policies import NamespacePolicies


class Listener(Protocol):
    """What is told of changes to the workloads."""

    def coverage(self, namespace: str) -> Coverage:
        """What users' own gates cover there."""

    def release_changed(self, name: Name, *, deployed: bool) -> None:
        """A member came, went or is no longer what its gate judged. If `deployed`, it has a new pod template."""

    def metadata_changed(self, name: Name) -> None:
        """A member's labels or annotations changed in some other way."""

    def namespace_changed(self, namespace: str | None) -> None:
        """Any release in it may have changed, unseen. None is every namespace."""


class _Candidate(NamedTuple):
    """What adoption last saw of a workload that a policy selects. A gate of a user's own may still cover it."""

    gate: str
    uid: str
    fingerprint: str
    min_ready: int | str | None
    min_ready_text: str | None
    grouped_by: str
    labels: Mapping[str, str]

    @property
    def release(self) -> object:
        return self.gate, self.uid, self.fingerprint, self.min_ready, [self.labels.get(key) for key in VERSION_LABELS]


class NamespaceWorkloads:
    """A subscriber of the store, and a reader of the view."""

    def __init__(
        self, view: View, namespace: str, policies: NamespacePolicies, listener: Listener, *, cluster_wide: bool
    ) -> None:
        self.policies = policies
        self._view, self._namespace, self._listener = view, namespace, listener
        self._candidates: dict[Key, _Candidate] = {}
        self._by_gate: dict[str, list[Key]] = {}
        self._topics = [Scope(kind, namespace) for kind in members.KINDS]
        # Where Rollouts may not be read across the cluster, the view would otherwise try in each namespace.
        self._scopes = [Scope(kind, "" if cluster_wide and kind == ROLLOUT else namespace) for kind in members.KINDS]
        view.store.subscribe(self, self._topics)
        view.add_reader(self, self._scopes)
        self._access = self._read_access()
        self.rescan()

    def close(self) -> None:
        self._view.store.unsubscribe(self, self._topics)
        self._view.remove_reader(self, self._scopes)

    @property
    def loading(self) -> bool:
        return Access.LOADING in self._access.values()

    @property
    def current(self) -> bool:
        """Whether gates may be written. Rollouts are members only where they can be read."""
        return not self.loading and all(self._access[kind] is Access.READABLE for kind in BUILT_IN_KINDS)

    def gate_names(self) -> Collection[str]:
        return self._by_gate.keys()

    def release(self, name: str) -> Release:
        known = [kind for kind, access in self._access.items() if access is Access.READABLE]
        unread = [kind for kind, access in self._access.items() if access in (Access.FORBIDDEN, Access.FAILING)]
        coverage = self._listener.coverage(self._namespace)
        records = (self._view.store.get(key) for key in self._by_gate.get(name, ()) if key.kind in known)
        found = [each for each in records if each and not coverage.gate_of(each.meta)]
        return Release(self._namespace, name, found, self.policies, known, unread)

    def rescan(self) -> None:
        """The store tells its subscribers nothing of a first list."""
        self._candidates, self._by_gate = {}, {}
        for kind in members.KINDS:
            for record in self._view.store.all(kind, self._namespace):
                self._replace(record.meta.key, None, self._candidate(record))

    def access_changed(self) -> None:
        before, self._access = self._access, self._read_access()
        if self._access != before:
            if not self.loading:
                self.rescan()
            self._listener.namespace_changed(self._namespace)

    def object_changed(self, record: Record, body: Json | None, *, gone: bool) -> None:
        before, after = self._candidates.get(record.meta.key), None if gone else self._candidate(record)
        if before == after:
            return
        self._replace(record.meta.key, before, after)
        names = {(self._namespace, each.gate) for each in (before, after) if each}
        same_release = before and after and before.release == after.release
        if same_release or self._listener.coverage(self._namespace).gate_of(record.meta):
            for name in names:
                self._listener.metadata_changed(name)
            return
        for name in names:
            self._listener.release_changed(name, deployed=_was_deployed(record, before, after))

    def _candidate(self, record: Record) -> _Candidate | None:
        meta = record.meta
        if members.why_never_adopted(record) or not self.policies.select(meta.labels):
            return None
        gate, grouped_by = members.group_of(meta)
        min_ready = members.min_ready(meta), meta.annotations.get(MIN_READY)
        return _Candidate(gate, meta.uid, record.fingerprint, *min_ready, grouped_by, meta.labels)

    def _replace(self, key: Key, before: _Candidate | None, after: _Candidate | None) -> None:
        if before:
            del self._candidates[key]
            self._by_gate[before.gate].remove(key)
            if not self._by_gate[before.gate]:
                del self._by_gate[before.gate]
        if after:
            self._candidates[key] = after
            self._by_gate.setdefault(after.gate, []).append(key)

    def _read_access(self) -> dict[Kind, Access]:
        return {scope.kind: self._view.availability(*scope).access for scope in self._scopes}


def _was_deployed(record: Record, before: _Candidate | None, after: _Candidate | None) -> bool:
    if before and after:
        return (before.uid, before.fingerprint) != (after.uid, after.fingerprint)
    # One that has only been labelled into a policy's selector has been running: its controller has seen this spec.
    return after is not None and getattr(record, "observed", None) != record.meta.generation
