"""Why a container's last run ended. Its status gives only a code: that the kubelet killed it is in Events alone."""

from typing import NamedTuple

from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.container import Container, Exit
from rolloutgate.judge.objects.event import events, probe_failures
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.probe import Probe
from rolloutgate.judge.rules.context import RuleContext

# What a container exits with when it is told to stop: it obeys, it dies of SIGTERM, or it is sent SIGKILL.
STOP_CODES = (0, 143, 137)
# Times are cut to the second, and a kill follows its cause by a moment.
_SLACK_SECONDS = 3


class ExitCause(NamedTuple):
    """Why a container's run ended."""

    reason: Reason
    # They follow "container app".
    words: str
    hook_failed: bool = False


def describe_exit(container: Container, ended: Exit, pod: Pod, context: RuleContext, *, repeats: bool) -> ExitCause:
    if ended.reason == "OOMKilled":
        limit = f"its limit is {container.memory_limit}" if container.memory_limit else "it has no limit"
        return ExitCause(Reason.OUT_OF_MEMORY, f"{'keeps running' if repeats else 'ran'} out of memory: {limit}")
    if ended.reason in ("StartError", "ContainerCannotRun"):
        return ExitCause(Reason.CRASH_LOOP, f"cannot start its command (code {ended.code})")
    killed = f"{'keeps being' if repeats else 'was'} killed by the kubelet"
    code = "" if ended.code in STOP_CODES else f". It exited with code {ended.code}"
    if _hook_failed(container, ended, pod, context):
        return ExitCause(Reason.CRASH_LOOP, f"{killed} because its postStart hook fails{code}", hook_failed=True)
    if probe := killing_probe(container, pod, context):
        return ExitCause(Reason.CRASH_LOOP, f"{killed} for failing its {probe.title}{code}")
    words = f"{'keeps exiting' if repeats else 'exited'} with code {ended.code}"
    # Events expire, are throttled, and are seldom among saved objects.
    suspects = [each.title for _, each in _deadly_probes(container, ended)] if ended.code in STOP_CODES else []
    return ExitCause(
        Reason.CRASH_LOOP, f"{words}, perhaps killed for failing its {' or '.join(suspects)}" if suspects else words
    )


def killing_probe(container: Container, pod: Pod, context: RuleContext) -> Probe | None:
    """The probe for which the kubelet ended the last run. One Event counts the failures of all runs."""
    ended = container.exit
    if ended is None or ended.reason == "OOMKilled":
        return None
    for name, probe in _deadly_probes(container, ended):
        stopping = min(ended.seconds, probe.termination_grace + probe.period) + _SLACK_SECONDS
        failures = probe_failures(context.snapshot, pod.meta.uid, container.name, name)
        earlier = [each for each in failures if each.first <= ended.finished]
        if sum(each.times for each in earlier) >= probe.failure_threshold and any(
            (ended.finished - each.last).total_seconds() <= stopping for each in earlier
        ):
            return probe
    return None


def _deadly_probes(container: Container, ended: Exit) -> list[tuple[str, Probe]]:
    """Those that had time to reach their failure threshold. A liveness probe that ran shows that startup was passed."""
    probes = (("Liveness", container.liveness), ("Startup", container.startup))
    return [(name, probe) for name, probe in probes if probe and ended.seconds + 1 >= probe.earliest_kill]


def _hook_failed(container: Container, ended: Exit, pod: Pod, context: RuleContext) -> bool:
    return container.waiting_reason == "PostStartHookError" or any(
        each.container == container.name and (ended.finished - each.last).total_seconds() <= ended.seconds + 1
        for each in events(context.snapshot, pod.meta.uid, "FailedPostStartHook")
    )
