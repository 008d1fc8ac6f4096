"""Whether an adopted gate's spec describes its release as it is now. It follows the workloads by some seconds."""

from rolloutgate.api.adoption import BUILT_IN_KINDS, ROLLOUTS, Adoption
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import BUILT_IN, GATES, Key, Resource
from rolloutgate.api.selectors import parse_selector
from rolloutgate.api.spec import Spec
from rolloutgate.judge.clocks.rollback import rolled_back_workloads
from rolloutgate.judge.objects.records import Meta, has_controller, read_meta
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.kube.client import METADATA_LIST, Client, Query
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases.adoption import members
from rolloutgate.releases.adoption.coverage import Coverage


def changed_member(gate: Gate, targets: Snapshot) -> str:
    """Completes "No operator has judged this gate since", or is empty. `targets` holds the gate's targets."""
    if gate.adoption is None or not isinstance(gate.spec, Spec):
        return ""
    rolled_back = gate.status and gate.status.any_rolled_back and rolled_back_workloads(gate, targets)
    for target in gate.spec.targets:
        kind, title = members.kind_in(target), f"{target.kind}/{target.name}"
        if kind is None or (record := targets.get(Key(kind, gate.namespace, target.name))) is None:
            return f"{title} was deleted" if kind else "its spec was edited"
        moved = members.group_of(record.meta).gate != gate.name or not _selects(gate.adoption, record.meta)
        if moved or members.why_never_adopted(record):
            return f"{title} left the release"
        if not rolled_back and members.target_of(record) != target:
            return f"{title} changed"
    return ""


class LiveMembers:
    """Finds workloads that no gate names yet. It lists each kind once, for any number of gates.

    Its methods raise ClusterError.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._workloads: dict[tuple[Resource, str], list[Meta]] = {}
        self._gates: dict[str, list[Gate]] = {}

    async def added_to(self, gate: Gate) -> str:
        """Like `changed_member`."""
        if gate.adoption is None or not isinstance(gate.spec, Spec):
            return ""
        named = {(each.kind, each.name) for each in gate.spec.targets}
        added = [
            meta
            for meta in await self._adoptable(gate.namespace, gate.adoption)
            if (meta.key.kind.name, meta.name) not in named
            and members.group_of(meta).gate == gate.name
            and _selects(gate.adoption, meta)
        ]
        coverage = Coverage(await self._gates_in(gate.namespace) if added else ())
        return next((f"{members.title(meta)} was added" for meta in added if not coverage.gate_of(meta)), "")

    async def gates_to_come(self, namespace: str, adoption: Adoption, query: Query) -> set[str]:
        """The names of the gates that `query` selects, and of those that adoption has yet to make.

        `adoption` is that of any adopted gate in the namespace.
        """
        workloads = [meta for meta in await self._adoptable(namespace, adoption) if _selects(adoption, meta)]
        gates, selector = await self._gates_in(namespace), parse_selector(query.get("labelSelector", ""))
        coverage = Coverage(gates)
        releases = {members.group_of(meta).gate for meta in workloads if not coverage.gate_of(meta)}
        selected = {gate.name for gate in gates if selector.matches(gate.labels)}
        return selected | (releases - {gate.name for gate in gates})

    async def _adoptable(self, namespace: str, adoption: Adoption) -> list[Meta]:
        resources = [*(BUILT_IN[kind] for kind in BUILT_IN_KINDS), *([ROLLOUTS] if adoption.rollouts else ())]
        for resource in resources:
            if (resource, namespace) not in self._workloads:
                self._workloads[resource, namespace] = await _list_adoptable(self._client, resource, namespace)
        return [meta for resource in resources for meta in self._workloads[resource, namespace]]

    async def _gates_in(self, namespace: str) -> list[Gate]:
        if namespace not in self._gates:
            self._gates[namespace] = [*map(read_gate, await self._client.items(GATES, namespace))]
        return self._gates[namespace]


async def _list_adoptable(client: Client, resource: Resource, namespace: str) -> list[Meta]:
    found = []
    try:
        async for body in client.each_item(resource, namespace, accept=METADATA_LIST):
            meta = read_meta(resource.kind, body)
            if not members.exclusion(meta, controlled=has_controller(body)):
                found.append(meta)
    except ApiError as error:
        if error.code != 404 or resource.kind in BUILT_IN:
            raise
    return found


def _selects(adoption: Adoption, meta: Meta) -> bool:
    try:
        return not adoption.selectors or any(parse_selector(each).matches(meta.labels) for each in adoption.selectors)
    except ValueError:
        return True  # Someone has edited the annotation. Waiting for one workload too many passes nothing wrongly.
