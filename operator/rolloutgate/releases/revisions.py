"""A workload and the revisions that its controller has kept: ReplicaSets, or ControllerRevisions."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import BUILT_IN, Key, Kind
from rolloutgate.api.spec import Spec, Target
from rolloutgate.api.status import TargetStatus
from rolloutgate.api.text import clip, object_title
from rolloutgate.judge.matching.matches import earlier_rows
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Meta, read_meta, read_template, template_fingerprint
from rolloutgate.judge.objects.workload import REVISION_LABEL, Workload
from rolloutgate.judge.rules.kinds.replicaset import HASH_LABEL
from rolloutgate.judge.trim import trim
from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases import names
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.session import Session

CHANGE_CAUSE = "kubernetes.io/change-cause"
REVISION_ANNOTATION = "deployment.kubernetes.io/revision"
_PODS = BUILT_IN[kinds.POD]
_KEPT_AS = {
    kinds.DEPLOYMENT: kinds.REPLICA_SET,
    kinds.STATEFUL_SET: kinds.CONTROLLER_REVISION,
    kinds.DAEMON_SET: kinds.CONTROLLER_REVISION,
}


class Revision(NamedTuple):
    """One pod template that a workload has had, numbered as in `kubectl rollout history`."""

    number: int
    hash: str
    created: datetime
    # Without the hash label that the controller adds.
    template: dict[str, Any]
    annotations: Json

    @property
    def images(self) -> dict[str, str]:
        template = read_template(self.template)
        return {**template.containers, **template.init_containers}


class RevisionHistory(NamedTuple):
    """A workload, with the revisions that are still kept."""

    body: Json
    workload: Workload
    # Oldest first.
    revisions: list[Revision]

    def is_current(self, revision: Revision) -> bool:
        return template_fingerprint(revision.template) == self.workload.fingerprint

    def numbered(self, number: int) -> Revision | None:
        return next((each for each in self.revisions if each.number == number), None)


def title(key: Key, namespace: str) -> str:
    return object_title(key.kind.name, key.name, key.namespace, relative_to=namespace)


async def choose(session: Session, word: str, only: Sequence[str]) -> tuple[Gate | None, dict[Key, str]]:
    """The gate, if `word` names one, and the workloads meant, each with the hash of its last passed revision."""
    named = names.parse_one(word)
    if named.kind:
        if only:
            raise ReleaseError("--target picks from a gate's targets, so it needs a gate")
        return None, {Key(_workload_kind(word), session.namespace, named.name): ""}
    wanted = {(_workload_kind(each), names.parse_one(each).name): each for each in only}
    gate = await session.gate(named.name)
    rows = rows_with_revisions(gate)
    for pair, given in wanted.items():
        if not any((row.key.kind, row.name) == pair for row in rows):
            known = clip(", ".join(title(row.key, gate.namespace) for row in rows)) or "none"
            raise ReleaseError(f"{given} is not among the workloads of gate {gate.name}: {known}")
    return gate, {row.key: row.last_passed_revision for row in rows if not only or (row.key.kind, row.name) in wanted}


async def read(client: Client, key: Key) -> RevisionHistory | None:
    """None if the workload does not exist."""
    body = await client.find(BUILT_IN[key.kind], key.namespace, key.name)
    if body is None:
        return None
    workload, kept_as = trim(key.kind, body), _KEPT_AS[key.kind]
    assert isinstance(workload, Workload)
    selected = await client.items(BUILT_IN[kept_as], key.namespace, {"labelSelector": str(workload.selector or "")})
    owned = (_revision(kept_as, each) for each in selected if read_meta(kept_as, each).owner == workload.meta.uid)
    return RevisionHistory(body, workload, sorted(owned, key=lambda each: each.number))


async def pods_of(client: Client, workload: Workload) -> list[Pod] | None:
    """Those that its selector matches. None if they may not be listed."""
    query = {"labelSelector": str(workload.selector or "")}
    try:
        listed = [trim(kinds.POD, each) async for each in client.each_item(_PODS, workload.meta.key.namespace, query)]
    except ApiError as error:
        if error.code != 403:
            raise
        return None
    return [each for each in listed if isinstance(each, Pod)]


def hash_of(pod: Pod) -> str:
    """That of its revision. A StatefulSet puts its own name in front."""
    labels = pod.meta.labels
    return labels.get(HASH_LABEL) or labels.get(REVISION_LABEL, "").rpartition("-")[2]


def targets_for(gate: Gate, workload: Meta) -> list[Target]:
    """The entries of `spec.targets` that match it."""
    return [
        each
        for each in (gate.spec.targets if isinstance(gate.spec, Spec) else ())
        if (each.kind, each.namespace or gate.namespace) == (workload.key.kind.name, workload.key.namespace)
        and (each.selector.matches(workload.labels) if each.selector else each.name == workload.name)
    ]


def rows_with_revisions(gate: Gate) -> list[TargetStatus]:
    return [row for row in earlier_rows(gate).values() if row.name and row.key.kind in _KEPT_AS]


def has_previous_pass(gate: Gate) -> bool:
    """Whether `undo --previous` has anywhere to go."""
    rows = rows_with_revisions(gate)
    return any(row.previous_pass and row.previous_pass.revision not in ("", row.last_passed_revision) for row in rows)


def _workload_kind(word: str) -> Kind:
    resource = kinds.spelled(names.parse_one(word).kind)
    if resource is None or resource.kind not in _KEPT_AS:
        raise ReleaseError(f"{word} has no revisions. Name a Deployment, StatefulSet or DaemonSet, such as deploy/web")
    return resource.kind


def _revision(kind: Kind, body: Json) -> Revision:
    meta, annotations = read_meta(kind, body), fields.mapping(body, "metadata", "annotations")
    if kind == kinds.REPLICA_SET:
        template = dict(fields.mapping(body, "spec", "template"))
        labels = {k: v for k, v in fields.mapping(template, "metadata", "labels").items() if k != HASH_LABEL}
        template["metadata"] = {**fields.mapping(template, "metadata"), "labels": labels}
        number, label = fields.count(annotations, REVISION_ANNOTATION), HASH_LABEL
    else:
        # It is stored as a patch that replaces the whole template.
        template = {k: v for k, v in fields.mapping(body, "data", "spec", "template").items() if k != "$patch"}
        number, label = fields.count(body, "revision"), REVISION_LABEL
    return Revision(number, meta.labels.get(label, meta.name).rpartition("-")[2], meta.created, template, annotations)
