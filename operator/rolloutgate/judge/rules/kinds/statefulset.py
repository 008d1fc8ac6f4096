"""StatefulSet: partitions, OnDelete, and the broken old pod that blocks every later release."""

from msgspec.structs import replace

from rolloutgate.api import fields, suggestions
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.api.spec import Target
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Cause, Finding
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Meta
from rolloutgate.judge.objects.workload import REVISION_LABEL, Workload, pods_of, replica_counts, scaled, trim_workload
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds import workload_pods, workload_rule
from rolloutgate.judge.rules.kinds.workload_pods import PodsByRevision
from rolloutgate.judge.rules.pods.symptoms import diagnose


def trim(meta: Meta, body: Json) -> Workload:
    spec, status = fields.mapping(body, "spec"), fields.mapping(body, "status")
    desired = fields.count(spec, "replicas", 1)
    base = trim_workload(meta, body, desired, replica_counts(status))
    rolling = fields.NOTHING if base.on_delete else fields.mapping(spec, "updateStrategy", "rollingUpdate")
    unavailable = scaled(rolling, "maxUnavailable", desired, 0, round_up=False)
    return replace(
        base,
        partition=fields.count(rolling, "partition"),
        max_unavailable=max(unavailable, 1) if "maxUnavailable" in rolling else 0,
        first_ordinal=fields.count(fields.mapping(spec, "ordinals"), "start"),
        ordered=spec.get("podManagementPolicy") != "Parallel",
        current_revision=fields.text(status, "currentRevision"),
        update_revision=fields.text(status, "updateRevision"),
    )


def judge(stateful_set: Workload, target: Target, look: RuleContext) -> Finding:
    owned = sorted(pods_of(look.snapshot, stateful_set), key=lambda pod: _index(pod, stateful_set))
    # Pods outside its range of ordinals are on their way out.
    pods = [pod for pod in owned if _is_wanted(pod, stateful_set)]
    new = [pod for pod in pods if _is_new(pod, stateful_set)]
    old = [pod for pod in owned if not _is_new(pod, stateful_set)]
    # In order, the next pod is not even tried until those before it are ready.
    creating = len(pods) < stateful_set.desired and not (stateful_set.ordered and _waits_for_one(pods, stateful_set))
    if look.counts_only:
        creating = stateful_set.counts.present < stateful_set.desired
    stuck, blocked_by = _stuck(stateful_set, pods, look)
    by_revision = PodsByRevision(
        revision=stateful_set.update_revision.rpartition("-")[2],
        new=new,
        old=old,
        partitioned=[pod for pod in old if 0 <= _index(pod, stateful_set) < stateful_set.partition],
        surplus=max(stateful_set.counts.present - stateful_set.desired, 0),
        refusal=workload_pods.refusal_event(stateful_set, owned, look) if creating else None,
        blocker=stuck,
        unwanted=[pod for pod in owned if _is_new(pod, stateful_set) and not _is_wanted(pod, stateful_set)],
    )
    empty = Finding(Reason.SCALED_TO_ZERO, "it wants no pods")
    finding = workload_rule.judge(stateful_set, target, by_revision, look, when_empty=empty)
    if blocked_by is None or finding.reason is not Reason.STUCK_ON_OLD_REVISION:
        return finding
    pod, fails = blocked_by
    return replace(finding, causes=finding.causes if fails else (), witnesses=((look.clock.now, pod.meta.key),))


def _index(pod: Pod, stateful_set: Workload) -> int:
    ordinal = pod.meta.name.rpartition("-")[2]
    return int(ordinal) - stateful_set.first_ordinal if ordinal.isdecimal() and len(ordinal) < 11 else -1


def _is_wanted(pod: Pod, stateful_set: Workload) -> bool:
    return 0 <= _index(pod, stateful_set) < stateful_set.desired


def _is_new(pod: Pod, stateful_set: Workload) -> bool:
    return pod.meta.labels.get(REVISION_LABEL) == stateful_set.update_revision


def _waits_for_one(pods: list[Pod], stateful_set: Workload) -> bool:
    """Whether an unready pod comes before the first missing one."""
    return any(not pod.ready for place, pod in enumerate(pods) if _index(pod, stateful_set) == place)


def _stuck(
    stateful_set: Workload, pods: list[Pod], context: RuleContext
) -> tuple[Cause | None, tuple[Pod, bool] | None]:
    """In order, the controller replaces no pod while one is unready: not even that one, whatever its revision."""
    # In parallel it does replace such a pod, unless it has a maxUnavailable, and these pods have used that up.
    unavailable = sum(not pod.ready and not _is_new(pod, stateful_set) for pod in pods)
    if stateful_set.on_delete or not (stateful_set.ordered or 0 < stateful_set.max_unavailable <= unavailable):
        return None, None
    reverted = stateful_set.current_revision == stateful_set.update_revision
    for pod in pods:
        revision = pod.meta.labels.get(REVISION_LABEL)
        # A pod below the partition would come back with the revision that it has, unless that one was abandoned.
        kept = _index(pod, stateful_set) < stateful_set.partition and revision == stateful_set.current_revision
        if revision == stateful_set.update_revision or kept or pod.ready or not pod.active:
            continue
        if symptom := diagnose(pod, context):
            name = clip(pod.meta.name, 253)
            message = (
                f"pod {name} of an earlier revision is broken ({symptom.reason}) and blocks the rollout. "
                f"{suggestions.delete_pod(pod.meta.name, pod.meta.key.namespace)}"
            )
            # A pod that is only slow may yet turn ready and let the rollout go on.
            fails = symptom.fails or (reverted and symptom.reason is not Reason.NODE_NOT_READY)
            since = pod.meta.created
            return Cause(reason=Reason.STUCK_ON_OLD_REVISION, message=message, since=since, not_before=since), (
                pod,
                fails,
            )
    return None, None
