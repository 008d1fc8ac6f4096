"""ReplicaSet: its pods are available, and there are no more than it wants."""

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.api.spec import Target
from rolloutgate.judge.finding import Finding
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.images import plainly_differ
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Meta
from rolloutgate.judge.objects.workload import Workload, pods_of, replica_counts, trim_workload
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds import workload_pods, workload_rule
from rolloutgate.judge.rules.kinds.workload_pods import PodsByRevision

HASH_LABEL = "pod-template-hash"


def trim(meta: Meta, body: Json) -> Workload:
    status = fields.mapping(body, "status")
    desired = fields.count(fields.mapping(body, "spec"), "replicas", 1)
    failure = read_conditions(status).get("ReplicaFailure")
    return replace(
        trim_workload(meta, body, desired, replica_counts(status, updated="replicas")),
        refusal=failure if failure and failure.true and failure.reason == "FailedCreate" else None,
        # It never replaces a pod because its template changed.
        on_delete=True,
    )


def revision(replica_set: Workload) -> str:
    return replica_set.meta.labels.get(HASH_LABEL, replica_set.fingerprint)


def judge(replica_set: Workload, target: Target, look: RuleContext) -> Finding:
    pods = pods_of(look.snapshot, replica_set)
    refused = replica_set.refusal
    by_revision = PodsByRevision(
        revision=revision(replica_set),
        new=[pod for pod in pods if not _is_old(pod, replica_set)],
        old=[pod for pod in pods if _is_old(pod, replica_set)],
        surplus=max(replica_set.counts.present - replica_set.desired, 0),
        refusal=workload_pods.refusal(refused.message, refused.since, pods) if refused else None,
    )
    return workload_rule.judge(
        replica_set, target, by_revision, look, when_empty=Finding(Reason.SCALED_TO_ZERO, "it wants no pods")
    )


def _is_old(pod: Pod, replica_set: Workload) -> bool:
    """Its pods carry no revision. Their images are the only sign that the template was edited after they were made."""
    if replica_set.template is None or replica_set.meta.generation == 1:
        return False
    images = {**replica_set.template.init_containers, **replica_set.template.containers}
    return any(plainly_differ(each.image, images.get(each.name, "")) for each in pod.containers)
