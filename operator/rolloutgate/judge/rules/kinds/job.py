"""Job: its conditions decide, because counts cannot express success and failure policies."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api.reasons import Reason
from rolloutgate.api.status import Marks
from rolloutgate.api.text import clip, plural
from rolloutgate.judge.finding import Finding, failing
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.workload import pods_of
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.kinds.workload_pods import refusal_event
from rolloutgate.judge.rules.pods.causes import find_causes, lingering
from rolloutgate.judge.rules.pods.exits import STOP_CODES, describe_exit
from rolloutgate.judge.rules.pods.symptoms import CRASHES


def judge(job: Job, look: RuleContext) -> Finding:
    pods = pods_of(look.snapshot, job)
    if job.failure:
        why = ": ".join(filter(None, (clip(job.failure.reason, 80), clip(job.failure.message))))
        finding = failing(Reason.JOB_FAILED, f"it failed ({why})" if why else "it failed", job.failure.since)
        return with_last_failure(finding, _last_failure(pods, look)[1])
    if job.complete:
        return Finding(Reason.ROLLOUT_COMPLETE, "it completed")
    if job.suspended:
        return Finding(Reason.SUSPENDED, "it is suspended. Set its spec.suspend to false")
    counts = f"it has not finished: {plural(job.active, 'pod')} active, {job.succeeded} succeeded"
    active = [pod for pod in pods if pod.active]
    marks = Marks(stable=job.succeeded, placed=sum(pod.placed for pod in active))
    finding = Finding(Reason.ROLLING_OUT, counts, marks=marks)
    if job.managed_by and not pods:
        message = f"{counts}. It is managed by {clip(job.managed_by, 63)}, and has no pod here"
        return replace(finding, message=message, busy=job.started or job.active > 0)
    if not active and not job.active and (refusal := refusal_event(job, pods, look)):
        return Finding(refusal.reason, refusal.message, (refusal,), last_failure=refusal.message)
    busy = any(_is_working(pod, job) for pod in active)
    finding = replace(finding, busy=busy, lagging=not look.counts_only and job.active > len(active))
    # Its retries are its own affair: backoffLimit ends them. They are named, and fail nothing.
    found = find_causes(active, look, excused=(*CRASHES, Reason.NOT_READY))
    if found.worst:
        return replace(found.apply_to(finding), last_failure=found.worst[1])
    reason, failure = _last_failure(pods, look)
    kept_alive = min(filter(None, map(lingering, active)), default="")
    if not failure and not kept_alive:
        return found.apply_to(finding)
    message = "; ".join(filter(None, (counts, failure, kept_alive)))
    return replace(finding, reason=reason, message=message, last_failure=failure or kept_alive)


def with_last_failure(finding: Finding, failure: str) -> Finding:
    """Adds to a failed Job's finding what had gone wrong in its pods."""
    if not failure:
        return finding
    message = f"{finding.message}: {failure}"
    causes = tuple(replace(each, message=message) for each in finding.causes)
    return replace(finding, message=message, causes=causes, last_failure=failure)


def _is_working(pod: Pod, job: Job) -> bool:
    """Once the Job's own containers have ended, what a webhook has added to the pod is doing none of its work."""
    own = [each for each in pod.containers if job.template and each.name in job.template.containers]
    if own and all(each.state == "terminated" for each in own) and lingering(pod):
        return False
    return pod.phase == "Running" or any(each.state == "running" for each in pod.containers)


def _last_failure(pods: Sequence[Pod], context: RuleContext) -> tuple[Reason, str]:
    """The latest failure in any of its pods. The reason stays RollingOut, unless it was for memory."""
    found = []
    for pod in pods:
        name = clip(pod.meta.name, 253)
        if pod.evicted:
            why = ": ".join(filter(None, (clip(pod.reason, 80), pod.message)))
            found.append((pod.since, Reason.ROLLING_OUT, f"pod {name} was evicted or refused by its node ({why})"))
            continue
        for each in pod.containers if pod.phase != "Succeeded" else ():
            ended = each.exit
            # A sidecar, or any container of a deleted pod, is told to stop. That is no failure of its own.
            stopped = pod.meta.deleted or each.sidecar
            if ended and (ended.reason == "OOMKilled" or ended.code not in (STOP_CODES if stopped else (0,))):
                reason, words, _ = describe_exit(each, ended, pod, context, repeats=each.restarts > 1)
                reason = reason if reason is Reason.OUT_OF_MEMORY else Reason.ROLLING_OUT
                found.append((ended.finished, reason, f"container {clip(each.name, 63)} in pod {name} {words}"))
    return max(found)[1:] if found else (Reason.ROLLING_OUT, "")
