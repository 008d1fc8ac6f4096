"""Whether an adopted gate's spec describes its release as it is now. It follows the workloads by some seconds."""

from contextlib import aclosing

from rolloutgate.api.adoption import BUILT_IN_KINDS, ROLLOUTS, Adoption
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import BUILT_IN, GATES, Key, Resource
from rolloutgate.api.selectors import parse_selector
from rolloutgate.api.spec import Spec
from rolloutgate.judge.clocks.rollback import rolled_back_workloads
from rolloutgate.judge.objects.records import Meta, has_controller, read_meta
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.kube.client import METADATA_LIST, Client, Query, path_of
from rolloutgate.kube.decoding import decode
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases.adoption import members
from rolloutgate.releases.adoption.coverage import Coverage


def changed_member(gate: Gate, targets: Snapshot) -> str:
    """Completes "No operator has judged this gate since", or is empty. `targets` holds the gate's targets."""
    if gate.adoption is None or not isinstance(gate.spec, Spec):
        return ""
    rolled_back = gate.status and gate.status.rolled_back and rolled_back_workloads(gate, targets)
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


async def added_member(client: Client, gate: Gate) -> str:
    """The same, for a workload that the gate does not name yet. Raises ClusterError."""
    if gate.adoption is None or not isinstance(gate.spec, Spec):
        return ""
    named = {(each.kind, each.name) for each in gate.spec.targets}
    added = [
        meta
        for meta in await _selected(client, gate.namespace, gate.adoption)
        if (meta.key.kind.name, meta.name) not in named and members.group_of(meta).gate == gate.name
    ]
    if not added:
        return ""
    coverage = Coverage(map(read_gate, await client.items(GATES, gate.namespace)))
    return next((f"{members.title(meta)} was added" for meta in added if not coverage.gate_of(meta)), "")


async def gates_to_come(client: Client, namespace: str, adoption: Adoption, query: Query) -> set[str]:
    """The names of the gates that `query` selects, and of those that adoption has yet to make. Raises ClusterError.

    `adoption` is that of any adopted gate in the namespace.
    """
    workloads = await _selected(client, namespace, adoption)
    gates, selector = [*map(read_gate, await client.items(GATES, namespace))], query.get("labelSelector", "")
    coverage = Coverage(gates)
    releases = {members.group_of(meta).gate for meta in workloads if not coverage.gate_of(meta)}
    selected = {gate.name for gate in gates if parse_selector(selector).matches(gate.labels)}
    return selected | (releases - {gate.name for gate in gates})


async def _selected(client: Client, namespace: str, adoption: Adoption) -> list[Meta]:
    """The workloads that the namespace's policies select."""
    resources = [*(BUILT_IN[kind] for kind in BUILT_IN_KINDS), *([ROLLOUTS] if adoption.rollouts else ())]
    return [
        meta for each in resources for meta in await _adoptable(client, each, namespace) if _selects(adoption, meta)
    ]


async def _adoptable(client: Client, resource: Resource, namespace: str) -> list[Meta]:
    found = []
    try:
        async with aclosing(client.pages(path_of(resource, namespace), accept=METADATA_LIST)) as pages:
            async for page in pages:
                for body in map(decode, page.items or ()):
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
