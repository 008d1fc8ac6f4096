"""Job: its conditions decide, because counts cannot express success and failure policies."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api.reasons import Reason
from rolloutgate.api.status import Marks
from rolloutgate.judge import fields
from rolloutgate.judge.fields import Json
from rolloutgate.judge.finding import Finding, Look, failing
from rolloutgate.judge.kinds.workload import pods_of, refusal_event
from rolloutgate.judge.pods.blame import blame, lingering
from rolloutgate.judge.pods.exits import STOP_CODES, describe_exit
from rolloutgate.judge.pods.record import Pod
from rolloutgate.judge.pods.symptoms import CRASHES
from rolloutgate.judge.records import Meta, Record, read_template, template_fingerprint

_OWN_CONTROLLER = "kubernetes.io/job-controller"


class Job(Record, frozen=True, gc=False, kw_only=True):
    complete: bool
    failure: fields.Condition | None
    suspended: bool
    succeeded: int
    active: int
    started: bool = False
    # Another controller, such as MultiKueue, runs it. Its pods may be in another cluster.
    managed_by: str = ""

    @property
    def finished(self) -> bool:
        return self.complete or self.failure is not None


def trim(meta: Meta, body: Json) -> Job:
    spec, status = fields.mapping(body, "spec"), fields.mapping(body, "status")
    true = {name: each for name, each in fields.conditions(status).items() if each.true}
    template = fields.mapping(spec, "template")
    return Job(
        meta=meta,
        fingerprint=template_fingerprint(template),
        template=read_template(template),
        complete="Complete" in true,
        failure=true.get("Failed"),
        suspended=fields.flag(spec, "suspend"),
        succeeded=fields.count(status, "succeeded"),
        active=fields.count(status, "active"),
        started=bool(status.get("startTime")),
        managed_by="" if spec.get("managedBy") == _OWN_CONTROLLER else fields.text(spec, "managedBy"),
    )


def judge(job: Job, look: Look) -> Finding:
    pods = pods_of(look.snapshot, job)
    if job.failure:
        why = ": ".join(filter(None, (fields.clip(job.failure.reason, 80), fields.clip(job.failure.message))))
        finding = failing(Reason.JOB_FAILED, f"it failed ({why})" if why else "it failed", job.failure.since)
        return with_last_failure(finding, _last_failure(pods, look)[1])
    if job.complete:
        return Finding(Reason.ROLLOUT_COMPLETE, "it completed")
    if job.suspended:
        return Finding(Reason.SUSPENDED, "it is suspended. Set its spec.suspend to false")
    counts = f"it has not finished: {fields.plural(job.active, 'pod')} active, {job.succeeded} succeeded"
    active = [pod for pod in pods if pod.active]
    marks = Marks(stable=job.succeeded, placed=sum(pod.placed for pod in active))
    finding = Finding(Reason.ROLLING_OUT, counts, marks=marks)
    if job.managed_by and not pods:
        message = f"{counts}. It is managed by {fields.clip(job.managed_by, 63)}, and has no pod here"
        return replace(finding, message=message, busy=job.started or job.active > 0)
    if not active and not job.active and (refusal := refusal_event(job, pods, look)):
        return Finding(refusal.reason, refusal.message, (refusal,), last_failure=refusal.message)
    busy = any(_is_working(pod, job) for pod in active)
    finding = replace(finding, busy=busy, lagging=not look.counts_only and job.active > len(active))
    # Its retries are its own affair: backoffLimit ends them. They are named, and fail nothing.
    blamed = blame(active, look, excused=(*CRASHES, Reason.NOT_READY))
    if blamed.worst:
        return replace(blamed.upon(finding), last_failure=blamed.worst[1])
    reason, failure = _last_failure(pods, look)
    kept_alive = min(filter(None, map(lingering, active)), default="")
    if not failure and not kept_alive:
        return blamed.upon(finding)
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


def _last_failure(pods: Sequence[Pod], look: Look) -> tuple[Reason, str]:
    """The latest failure in any of its pods. The reason stays RollingOut, unless it was for memory."""
    found = []
    for pod in pods:
        name = fields.clip(pod.meta.name, 253)
        if pod.evicted:
            why = ": ".join(filter(None, (fields.clip(pod.reason, 80), pod.message)))
            found.append((pod.since, Reason.ROLLING_OUT, f"pod {name} was evicted or refused by its node ({why})"))
            continue
        for each in pod.containers if pod.phase != "Succeeded" else ():
            ended = each.exit
            # A sidecar, or any container of a deleted pod, is told to stop. That is no failure of its own.
            stopped = pod.meta.deleted or (each.init and not each.runs_once)
            if ended and (ended.reason == "OOMKilled" or ended.code not in (STOP_CODES if stopped else (0,))):
                reason, words = describe_exit(each, ended, pod, look, repeats=each.restarts > 1)
                reason = reason if reason is Reason.OUT_OF_MEMORY else Reason.ROLLING_OUT
                found.append((ended.finished, reason, f"container {fields.clip(each.name, 63)} in pod {name} {words}"))
    return max(found)[1:] if found else (Reason.ROLLING_OUT, "")
