"""Liveness probes. A pod stays Ready while one fails, until the kubelet kills it, so only Events tell of it."""

from datetime import datetime, timedelta

from rolloutgate.api.kinds import EVENT
from rolloutgate.judge.objects.container import Container
from rolloutgate.judge.objects.event import events, probe_failures
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods.exits import killing_probe

# A first run is waited for if it is due at most this long after the stable window ends.
_MOST_EXTRA_SECONDS = 25
# A probe that hangs fails only at its timeout. Every healthy pod pays for that wait, so it is capped.
_MOST_TIMEOUT_SECONDS = 30
# An Event's time is rounded down to the second, and the Event takes a moment to arrive.
_EVENT_SECONDS = 2
# A kubelet sends 25 Events about a pod, and then one in five minutes. Some are Normal ones, which are not watched.
_THROTTLED_AFTER = 20
# The longest wait for a restart that nothing shows to be coming.
_MOST_RESTART_SECONDS = 60
_LONGEST_RUN = timedelta(days=3650)


def awaits_first_run(
    container: Container, pod: Pod, context: RuleContext, began: datetime, ready: datetime, window: int
) -> bool:
    """Whether its probe has yet to run. It started at `began`, and must stay ready for `window` s from `ready`."""
    probe = container.liveness
    if probe is None or container.state != "running" or not context.spec.stable_seconds:
        return False
    # The kubelet's ticks are not aligned with the start, and it skips them until a startup probe has passed.
    allowed = began + timedelta(seconds=probe.delay)
    due = (max(allowed, ready) if container.startup else allowed) + timedelta(seconds=probe.period)
    soon = due <= ready + timedelta(seconds=window + _MOST_EXTRA_SECONDS)
    if not soon and killing_probe(container, pod, context) != probe:
        return False
    seconds = min(probe.timeout, _MOST_TIMEOUT_SECONDS) + _EVENT_SECONDS
    if _events_are_missing(pod, context):
        # A failing probe would show only as the restart that it ends in.
        until_restart = (probe.failure_threshold - 1) * probe.period + probe.termination_grace
        seconds += min(until_restart, _MOST_RESTART_SECONDS)
    return not context.clock.due_or_requeue(due, seconds)


def is_failing(container: Container, pod: Pod, context: RuleContext, began: datetime) -> bool:
    """A success leaves no Event, so a probe counts as failing until its next run has gone by in silence."""
    probe = container.liveness
    if probe is None or container.state != "running" or not context.spec.stable_seconds:
        return False
    reports = probe_failures(context.snapshot, pod.meta.uid, container.name, "Liveness")
    failures = [each for each in reports if each.last >= container.started]
    if not failures:
        return False
    # Both times are by the node's clock, so drift cancels.
    last = began + min(max(each.last for each in failures) - container.started, _LONGEST_RUN)
    seconds = probe.period + probe.timeout + _EVENT_SECONDS
    times = sum(each.times for each in failures)
    if times >= probe.failure_threshold:
        # The kubelet may be killing it. Probing has then stopped, and it shows as ready until it has exited.
        spread = max(each.last for each in failures) - min(each.first for each in failures)
        in_a_row = spread.total_seconds() < times * max(probe.period, probe.timeout)
        seconds += probe.termination_grace if in_a_row else min(probe.termination_grace, _MOST_RESTART_SECONDS)
    return not context.clock.due_or_requeue(last, seconds)


def _events_are_missing(pod: Pod, context: RuleContext) -> bool:
    if not context.can_read(EVENT, pod.meta.key.namespace):
        return True
    return sum(each.times for each in events(context.snapshot, pod.meta.uid, "Unhealthy")) >= _THROTTLED_AFTER
