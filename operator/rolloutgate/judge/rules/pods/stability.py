"""When a pod counts. Nodes' clocks drift, so their timestamps are the last resort."""

from datetime import datetime, timedelta

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.judge.objects.container import Container
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods import liveness

# The kubelet forgets a container's crashes after a run this long, and so does the judge.
LONG_RUN_SECONDS = 600
# A run's length is known to the second, and its end is reported a second or two late.
_LEAST_MARGIN = 3
_SECOND = timedelta(seconds=1)


def ready_since(pod: Pod, look: RuleContext) -> datetime:
    return pod.seen_ready or _missed_change(pod.since, pod, look)


def started(container: Container, pod: Pod, look: RuleContext) -> datetime:
    if container.seen_started:
        return container.seen_started
    # The pod's last change is what the API server stamped. The node's clock says how long before that this was.
    last_change = max(pod.since, *[each.started for each in pod.containers])
    stamped = _missed_change(last_change, pod, look)
    return stamped - min(last_change - container.started, stamped - LONG_AGO)


def earliest_end(container: Container, pod: Pod) -> datetime:
    """When the run before the present one ended, at the earliest. Long ago, if the observer missed the restart.

    A node's clock may be ahead and a watch may be late, so this is the least of the three times that are known.
    """
    # Otherwise the API server's stamp is that of another container's restart.
    latest = all(each.started <= container.started for each in pod.containers)
    if container.exit is None or container.seen_started is None or not latest:
        return LONG_AGO
    stamped = pod.written + _SECOND if pod.written else container.seen_started
    return min(container.exit.finished, stamped, container.seen_started)


def crashes_repeatedly(container: Container) -> bool:
    ended = container.exit
    # An init container that succeeded runs again whenever the pod's sandbox is rebuilt, as after a reboot.
    if ended is None or (container.runs_once and ended.code == 0):
        return False
    return container.restarts >= 2 and ended.seconds < LONG_RUN_SECONDS


def may_crash_again(container: Container, pod: Pod, look: RuleContext) -> bool:
    """It has crashed repeatedly, and has yet to outlive its previous run."""
    if container.state != "running" or container.exit is None or not crashes_repeatedly(container):
        return False
    margin = max(look.spec.stable_seconds, _LEAST_MARGIN)
    return not look.clock.due_or_requeue(started(container, pod, look), container.exit.seconds + margin)


def is_ready(pod: Pod) -> bool:
    """The Ready condition trails the containers, by a status update or by an image changed in place."""
    for each in pod.containers:
        if each.outdated or (each.state in ("waiting", "terminated") and not each.runs_once):
            return False
    return pod.ready


def is_stable(pod: Pod, look: RuleContext, min_ready_seconds: int = 0) -> bool:
    return (
        is_ready(pod)
        and look.clock.due_or_requeue(ready_since(pod, look), max(look.spec.stable_seconds, min_ready_seconds))
        and not any(may_crash_again(each, pod, look) for each in pod.containers)
        and not any(liveness_unproven(each, pod, look, min_ready_seconds) for each in pod.containers if each.liveness)
    )


def liveness_unproven(container: Container, pod: Pod, context: RuleContext, min_ready_seconds: int = 0) -> bool:
    """Its liveness probe is failing, or is about to run for the first time."""
    if not context.spec.stable_seconds:
        return False
    began = started(container, pod, context)
    ready = ready_since(pod, context) if pod.ready else began
    return liveness.is_failing(container, pod, context, began) or liveness.awaits_first_run(
        container, pod, context, began, ready, max(context.spec.stable_seconds, min_ready_seconds)
    )


def _missed_change(claimed: datetime, pod: Pod, context: RuleContext) -> datetime:
    """The time of a change that the observer missed. Within an attempt, the API server's stamp beats the node's."""
    if context.start is None or pod.written is None:
        return claimed
    latest = pod.written + _SECOND
    return latest if latest > context.start else min(claimed, latest)
