"""What adoption would do in a cluster as it is now. It only reads."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from rolloutgate.api import kinds
from rolloutgate.api.adoption import BUILT_IN_KINDS, ROLLOUT, ROLLOUTS
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import BUILT_IN, GATES, Kind, Resource
from rolloutgate.judge.objects.records import Record, read_meta
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.trim import trim
from rolloutgate.kube import discovery
from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases.adoption import members, plan
from rolloutgate.releases.adoption.coverage import Coverage
from rolloutgate.releases.adoption.policies import NamespacePolicies, Policy, policies_for
from rolloutgate.releases.warn import Warn


class LeftOut(Struct, frozen=True, rename="camel"):
    """A workload that gets no gate."""

    namespace: str
    kind: str
    name: str
    # Follows `Kind/name: `.
    message: str


class Preview(NamedTuple):
    """The gates are manifests that a team could commit: they are not marked as adopted."""

    gates: list[dict[str, Any]]
    left_out: list[LeftOut]


async def preview(client: Client, namespace: str | None, policies: Sequence[Policy] | None, warn: Warn) -> Preview:
    """A namespace of None is all of them, and no `policies` is one that covers everything. Raises ClusterError."""
    snapshot, unread = await _read_workloads(client, namespace, warn)
    gates = await _read_gates(client, namespace)
    selects = any(each.namespace_selector is not None for each in policies or ())
    labels = await _read_namespace_labels(client, namespace) if selects else {}
    by_namespace: dict[str, list[Record]] = {}
    for record in (each for kind in members.KINDS for each in snapshot.all(kind)):
        by_namespace.setdefault(record.meta.key.namespace, []).append(record)
    found = Preview([], [])
    for name, records in sorted(by_namespace.items()):
        covering = (
            NamespacePolicies((Policy(),)) if policies is None else policies_for(policies, name, labels.get(name))
        )
        present = gates.get(name, {})
        for gate_name, adopted in sorted(_group(records, covering, Coverage(present.values()), found).items()):
            release = plan.Release(name, gate_name, adopted, covering, unread_kinds=unread)
            if problem := plan.obstacle(release, present.get(gate_name)):
                found.left_out.extend(_left_out(each, problem.message) for each in adopted)
                continue
            found.gates.append(plan.plan_gate(release, present.get(gate_name), snapshot).manifest())
            for mistake in filter(None, (members.annotation_mistake(each.meta) for each in adopted)):
                warn(mistake if namespace else f"{name}: {mistake}")
    found.left_out.sort(key=lambda each: (each.namespace, each.kind, each.name))
    return found


def _group(
    records: Sequence[Record], policies: NamespacePolicies, coverage: Coverage, found: Preview
) -> dict[str, list[Record]]:
    """The members of each gate. The other workloads are added to `found`."""
    groups: dict[str, list[Record]] = {}
    for record in records:
        if why := plan.why_left_out(record, policies, coverage):
            found.left_out.append(_left_out(record, why))
        else:
            groups.setdefault(members.group_of(record.meta).gate, []).append(record)
    return groups


def _left_out(record: Record, why: str) -> LeftOut:
    kind, namespace, name = record.meta.key
    return LeftOut(namespace, kind.name, name, why)


async def _read_workloads(client: Client, namespace: str | None, warn: Warn) -> tuple[Snapshot, list[Kind]]:
    """Also returns the kinds that may not be read."""
    snapshot = Snapshot()

    async def read(resource: Resource) -> None:
        async for body in client.each_item(resource, namespace):
            snapshot.add(trim(resource.kind, body))

    for kind in BUILT_IN_KINDS:
        await read(BUILT_IN[kind])
    try:
        if (await discovery.look_up(client, ROLLOUT)).resource:
            await read(ROLLOUTS)
    except ApiError as error:
        if error.code != 403:
            raise
        warn(f"Argo Rollouts are left out, since you may not list {ROLLOUTS.qualified}")
        return snapshot, [ROLLOUT]
    return snapshot, []


async def _read_gates(client: Client, namespace: str | None) -> dict[str, dict[str, Gate]]:
    """By namespace and name. A cluster with no operator has none."""
    gates: dict[str, dict[str, Gate]] = {}
    try:
        for gate in map(read_gate, await client.items(GATES, namespace)):
            gates.setdefault(gate.namespace, {})[gate.name] = gate
    except ApiError as error:
        if error.code != 404:
            raise
    return gates


async def _read_namespace_labels(client: Client, namespace: str | None) -> dict[str, Mapping[str, str]]:
    resource = BUILT_IN[kinds.NAMESPACE]
    bodies = [await client.find(resource, "", namespace)] if namespace else [*await client.items(resource, None)]
    metas = (read_meta(kinds.NAMESPACE, body) for body in bodies if body)
    return {meta.name: meta.labels for meta in metas}
