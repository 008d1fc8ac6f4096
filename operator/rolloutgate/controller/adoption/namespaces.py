"""Which namespaces the policies cover. Namespaces are watched only if a policy has a `namespaceSelector`."""

from collections.abc import Sequence

from rolloutgate.api import kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Key
from rolloutgate.assess import live_reads
from rolloutgate.controller.adoption.workloads import Listener, NamespaceWorkloads
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.kube.view import View
from rolloutgate.releases.adoption.policies import Policy, policies_for

_NAMESPACES = Scope(kinds.NAMESPACE, "")


class CoveredNamespaces:
    """Keeps a NamespaceWorkloads for each namespace that a policy covers and the operator watches."""

    def __init__(self, view: View, policies: Sequence[Policy], watched: Sequence[str], listener: Listener) -> None:
        """`watched` is empty for all namespaces."""
        self.by_name: dict[str, NamespaceWorkloads] = {}
        self.selects = any(each.namespace_selector is not None for each in policies)
        self._view, self._policies, self._watched, self._listener = view, policies, frozenset(watched), listener

    def start(self) -> None:
        if self.selects:
            self._view.store.subscribe(self, [_NAMESPACES])
            self._view.add_reader(self, [_NAMESPACES])
        self._follow_all()

    @property
    def access(self) -> Access:
        """READABLE while it is certain which namespaces are covered."""
        return self._view.availability(*_NAMESPACES).access if self.selects else Access.READABLE

    async def read_live(self, namespace: str) -> None:
        """Raises ClusterError."""
        if self.selects:
            await live_reads.read(self._view, Key(kinds.NAMESPACE, "", namespace))

    def access_changed(self) -> None:
        self._follow_all()
        self._listener.namespace_changed(None)

    def object_changed(self, record: Record, body: Json | None, *, gone: bool) -> None:
        self._follow(record.meta.name)

    def _follow_all(self) -> None:
        named = {name for policy in self._policies for name in policy.namespaces}
        for name in {*named, *self.by_name, *(each.meta.name for each in self._view.store.all(kinds.NAMESPACE))}:
            self._follow(name)

    def _follow(self, name: str) -> None:
        if self._watched and name not in self._watched:
            return
        record = self._view.store.get(Key(kinds.NAMESPACE, "", name)) if self.selects else None
        policies = policies_for(self._policies, name, record.meta.labels if record else None)
        present = self.by_name.get(name)
        if present and present.policies != policies:
            self.by_name.pop(name).close()
        elif present or not policies.policies:
            return
        if policies.policies:
            self.by_name[name] = NamespaceWorkloads(
                self._view, name, policies, self._listener, cluster_wide=not self._watched
            )
        self._listener.namespace_changed(name)
