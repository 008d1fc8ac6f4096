"""Deployment: the pods of its current ReplicaSet, and no others."""

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import POD, REPLICA_SET, Key
from rolloutgate.api.reasons import Reason
from rolloutgate.api.spec import Target
from rolloutgate.judge.finding import Cause, Finding
from rolloutgate.judge.objects.conditions import ObjectCondition, read_conditions
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Meta
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import Workload, pods_of, replica_counts, scaled, trim_workload
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds import replicaset, workload_pods, workload_rule
from rolloutgate.judge.rules.kinds.workload_pods import PodsByRevision


def trim(meta: Meta, body: Json) -> Workload:
    spec, status = fields.mapping(body, "spec"), fields.mapping(body, "status")
    desired = fields.count(spec, "replicas", 1)
    conditions = read_conditions(status)
    progressing, failure = conditions.get("Progressing"), conditions.get("ReplicaFailure")
    stalled = progressing if progressing and progressing.status == "False" else None
    if stalled and stalled.reason == "ReplicaSetCreateError":
        refusal: ObjectCondition | None = stalled
    else:
        refusal = failure if failure and failure.true and failure.reason == "FailedCreate" else None
    return replace(
        trim_workload(meta, body, desired, replica_counts(status)),
        paused=fields.flag(spec, "paused"),
        max_unavailable=_max_unavailable(fields.mapping(spec, "strategy"), desired),
        gave_up=stalled.updated if stalled and stalled.reason == "ProgressDeadlineExceeded" else None,
        refusal=refusal,
        collisions=fields.count(status, "collisionCount"),
    )


def _max_unavailable(strategy: Json, desired: int) -> int:
    if strategy.get("type") == "Recreate":
        return 0
    rolling = fields.mapping(strategy, "rollingUpdate")
    unavailable = scaled(rolling, "maxUnavailable", desired, "25%", round_up=False)
    # When both round to zero, the controller allows one.
    return unavailable or int(not scaled(rolling, "maxSurge", desired, "25%", round_up=True))


def replica_sets(snapshot: Snapshot, deployment: Workload) -> list[Workload]:
    return [each for each in snapshot.children(deployment.meta.uid) if isinstance(each, Workload)]


def current_replica_set(snapshot: Snapshot, deployment: Workload) -> Workload | None:
    """After a rollback it is not the newest. Of several with an equal template, the controller takes the oldest."""
    equal = (each for each in replica_sets(snapshot, deployment) if each.fingerprint == deployment.fingerprint)
    return min(equal, key=lambda each: (each.meta.created, each.meta.name), default=None)


def judge(deployment: Workload, target: Target, look: RuleContext) -> Finding:
    snapshot, counts = look.snapshot, deployment.counts
    current = current_replica_set(snapshot, deployment)
    others = [each for each in replica_sets(snapshot, deployment) if each is not current]
    new = pods_of(snapshot, current) if current else []
    old = [pod for each in others for pod in pods_of(snapshot, each)]
    if target.wait_for_old_pods:
        old += _orphans(snapshot, deployment)
    own_counts_decide = look.counts_only and not snapshot.has_any(REPLICA_SET)
    if current is None and not own_counts_decide:
        # Its counts are of some other template.
        deployment = replace(deployment, counts=counts._replace(updated=0))
    # The Deployment also mirrors the failures of old ReplicaSets, which are not this release's.
    refused = current.refusal if current else deployment.refusal
    if current is None and refused and refused.type == "ReplicaFailure" and not own_counts_decide:
        refused = None
    altered = _altered_replica_sets(deployment, others, look) if current is None else None
    by_revision = PodsByRevision(
        revision=replicaset.revision(current) if current else "",
        new=new,
        old=old,
        surplus=max(counts.present - min(counts.updated, deployment.desired), sum(pod.active for pod in old), 0),
        refusal=workload_pods.refusal(refused.message, refused.since, new) if refused else altered,
        new_available=current.counts.available if current else None,
        owner=current,
    )
    return workload_rule.judge(
        deployment, target, by_revision, look, when_empty=Finding(Reason.SCALED_TO_ZERO, "it wants no pods")
    )


def _altered_replica_sets(deployment: Workload, others: list[Workload], context: RuleContext) -> Cause | None:
    """The controller does not recognise a ReplicaSet that was changed on its way in, and creates another."""
    since = workload_pods.revision_start(deployment, context)
    made = [each.meta.created for each in others if each.meta.created >= since]
    if not deployment.collisions or len(made) < 2:
        return None
    message = (
        "it keeps creating ReplicaSets, because each is stored with a pod template other than its own (a hash "
        "collision). Look for a mutating webhook or admission policy that changes ReplicaSets, and limit it to pods"
    )
    return Cause(reason=Reason.FAILED_CREATE, message=message, since=min(made))


def _orphans(snapshot: Snapshot, deployment: Workload) -> list[Pod]:
    """With a short revisionHistoryLimit, a ReplicaSet is deleted while its pods are still terminating."""
    if deployment.selector is None:
        return []
    namespace = deployment.meta.key.namespace
    return [
        pod
        for pod in snapshot.select(POD, namespace, deployment.selector)
        if isinstance(pod, Pod)
        and pod.meta.deleted
        and (revision := pod.meta.labels.get(replicaset.HASH_LABEL))
        and not snapshot.get(Key(REPLICA_SET, namespace, f"{deployment.meta.name}-{revision}"))
        and pod.meta.name.startswith(deployment.meta.name[:47])
    ]
