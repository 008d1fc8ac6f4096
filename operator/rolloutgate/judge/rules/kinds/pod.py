"""A bare Pod: stable, or Succeeded if it runs to completion."""

from msgspec.structs import replace

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.reasons import Reason
from rolloutgate.api.status import Marks
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Cause, Finding, as_reported, failing
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods.causes import find_causes, lingering
from rolloutgate.judge.rules.pods.evictions import find_evictions, find_loop, owner_of
from rolloutgate.judge.rules.pods.exits import describe_exit
from rolloutgate.judge.rules.pods.stability import is_ready, is_stable, ready_since


def judge(pod: Pod, look: RuleContext) -> Finding:
    serves = pod.restart_policy == "Always"
    if pod.phase == "Succeeded" and not serves:
        return Finding(Reason.ROLLOUT_COMPLETE, "it ran to completion")
    if pod.phase in ("Succeeded", "Failed"):
        return _ended(pod, look)
    outdated = next((each for each in pod.containers if each.outdated), None)
    if outdated:
        finding = Finding(Reason.ROLLING_OUT, f"container {clip(outdated.name)} still runs its previous image")
    elif pod.resize:
        finding = as_reported(pod.resize)
    elif not serves:
        running = any(each.state == "running" for each in pod.containers)
        finding = Finding(Reason.ROLLING_OUT, lingering(pod) or "waiting for it to run to completion", busy=running)
    elif loop := _eviction_loop(pod, look):
        finding = Finding(loop.reason, loop.message, (loop,))
    elif is_stable(pod, look):
        finding = Finding(Reason.ROLLOUT_COMPLETE, "it is ready and stable")
    elif is_ready(pod):
        finding = Finding(Reason.STABILIZING, "it is ready. Checking that it stays up")
    else:
        finding = Finding(Reason.ROLLING_OUT, "it is not ready yet")
    ready = is_ready(pod)
    finding = replace(
        finding,
        marks=Marks(stable=int(finding.passed), placed=int(pod.placed)),
        sufficient=ready or not serves,
        empty=serves and not ready,
        arrival=ready_since(pod, look) if ready else LONG_AGO,
    )
    return find_causes([pod], look, excused=() if serves else (Reason.NOT_READY,)).apply_to(finding)


def _eviction_loop(pod: Pod, context: RuleContext) -> Cause | None:
    """A pod under a selector may have an owner, and be the latest in a line of evicted ones."""
    if not pod.meta.owner:
        return None
    loops = context.eviction_loops
    if pod.meta.owner not in loops:
        siblings = [each for each in context.snapshot.children(pod.meta.owner) if isinstance(each, Pod)]
        owner = owner_of(pod, sum(each.active for each in siblings))
        loops[pod.meta.owner] = find_loop(find_evictions(siblings, owner, context.start or LONG_AGO, context))
    loop = loops[pod.meta.owner]
    return loop.cause(context) if loop and loop.unproven_pods([pod], 0, context) else None


def _ended(pod: Pod, context: RuleContext) -> Finding:
    # Sidecars are stopped because the pod has ended, so their codes say nothing.
    for container in sorted(pod.containers, key=lambda each: each.sidecar):
        ended, name = container.exit, clip(container.name)
        if ended is None:
            continue
        reason, words, _ = describe_exit(container, ended, pod, context, repeats=False)
        if reason is Reason.OUT_OF_MEMORY:
            return failing(reason, f"container {name} {words}", pod.since)
        if ended.code and not pod.reason:
            return failing(Reason.TARGET_FAILED, f"container {name} {words}, and will not be restarted", ended.finished)
    why = ": ".join(filter(None, (clip(pod.reason or pod.phase), pod.message)))
    return failing(Reason.TARGET_FAILED, f"it has ended ({why}). Create it again", pod.since)
