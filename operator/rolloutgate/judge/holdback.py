"""When a new verdict must wait, because the objects may not yet show what has really happened.

Only verdicts that rest on time are held back. The judge is given the moments, and no clock is reset.
"""

from collections.abc import Set
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import CAUSES, DEADLINES, Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Status
from rolloutgate.judge.confirmation import pods_among, rests_on_inaction
from rolloutgate.judge.gate import Judgement, judge_in_steps
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.needs import Topic, needs
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot
from rolloutgate.judge.outage import KUBELETS_CATCH_UP, Outage
from rolloutgate.judge.rules.clock import Clock
from rolloutgate.judge.steps import Steps

# A clock that ran out this long ago had no operator. The whole cluster may have been down, so it gets as long again.
_OPERATOR_ABSENT = timedelta(seconds=30)


class JudgeInputs(NamedTuple):
    """All that was gathered for one gate."""

    gate: Gate
    snapshot: Snapshot
    evidence: Evidence
    policy: Policy
    # The last outage of the watches that the gate depends on.
    outage: Outage

    def judge(self, now: datetime, fail_not_before: datetime = LONG_AGO) -> Steps[Judgement]:
        """Gives kubelets and controllers the time that they need after `outage`, whatever `fail_not_before` says."""
        fail_not_before = max(fail_not_before, _once_stable(self.gate, self.outage.calm_until))
        controllers_back = _once_stable(self.gate, self.outage.controllers_back)
        clock = Clock(now, fail_not_before, controllers_back)
        return judge_in_steps(self.gate, self.snapshot, self.evidence, self.policy, clock)


class Hold(NamedTuple):
    """How long a verdict must wait. LONG_AGO where it need not."""

    # Write nothing until then.
    pass_not_before: datetime = LONG_AGO
    # Judge again with this moment. The gate then shows its trouble, but no clock fails it sooner.
    fail_not_before: datetime = LONG_AGO


def hold_back(
    inputs: JudgeInputs, judgement: Judgement, now: datetime, took_over: datetime | None = None
) -> Steps[Hold]:
    """`took_over` is when this process first judged the gate, if another one wrote the gate's status."""
    gate, snapshot, status = inputs.gate, inputs.snapshot, judgement.status
    if status.state is State.PASSED:
        moment = pass_not_before(gate, judgement, snapshot, inputs.outage)
        return Hold(pass_not_before=moment) if moment > now else Hold()
    if status.state is State.PROGRESSING or (gate.status and gate.status.state is status.state):
        return Hold()
    moment = max(
        once_timely_pods_are_stable(
            gate, status, snapshot, needs(gate, snapshot, inputs.policy, inputs.evidence).topics
        ),
        (yield from _once_controllers_are_back(inputs, status, now)),
        (yield from _once_cluster_has_restarted(inputs, status, now, took_over)),
    )
    # Some failures rest on no clock, such as a failed Job. Waiting changes nothing for those.
    if moment > now and (yield from inputs.judge(now, fail_not_before=moment)).status.state is not status.state:
        return Hold(fail_not_before=moment)
    return Hold()


def pass_not_before(gate: Gate, judgement: Judgement, snapshot: Snapshot, outage: Outage) -> datetime:
    """A pod that crashed during an outage shows as ready until its kubelet has caught up."""
    checks_stability = isinstance(gate.spec, Spec) and gate.spec.stable_seconds
    if outage.ended == LONG_AGO or judgement.status.state is not State.PASSED or not checks_stability:
        return LONG_AGO
    pods = pods_among(snapshot, set(judgement.confirm))
    unreported_since = any(pod.ready and (pod.written or pod.since) <= outage.ended for pod in pods)
    return outage.ended + KUBELETS_CATCH_UP if unreported_since else LONG_AGO


def once_timely_pods_are_stable(gate: Gate, status: Status, snapshot: Snapshot, topics: Set[Topic]) -> datetime:
    """Pods that were ready in time for `deadlineSeconds`, by the API server's stamp, may have been seen late."""
    spec = gate.spec
    missed = [row.key for row in status.targets if row.reason is Reason.DEADLINE_EXCEEDED]
    if not missed or not isinstance(spec, Spec) or not spec.deadline_seconds:
        return LONG_AGO
    stable = timedelta(seconds=spec.stable_seconds)
    ready_by = status.attempt.start_time + timedelta(seconds=spec.deadline_seconds) - stable
    pods = pods_among(snapshot, {*missed, *(topic for topic in topics if isinstance(topic, str))})
    seen = [pod.seen_ready for pod in pods if pod.seen_ready and pod.written and pod.written <= ready_by]
    return max(seen) + stable if seen else LONG_AGO


def _once_controllers_are_back(inputs: JudgeInputs, status: Status, now: datetime) -> Steps[datetime]:
    """After an outage, it may be only a controller that has yet to act. Its delay also eats into a deadline."""
    back = _once_stable(inputs.gate, inputs.outage.controllers_back)
    if back <= now or not rests_on_inaction(status):
        return LONG_AGO
    # A rollout that would still show a cause while it waited, such as FailedCreate, is not waiting for a controller.
    if status.reason in DEADLINES:
        return back
    waiting = yield from inputs.judge(now, fail_not_before=back)
    return LONG_AGO if waiting.status.reason in CAUSES else back


def _once_cluster_has_restarted(
    inputs: JudgeInputs, status: Status, now: datetime, took_over: datetime | None
) -> Steps[datetime]:
    """For a failure that rests on a clock in the stored status which ran out long before this process came."""
    gate, spec = inputs.gate, inputs.gate.spec
    if took_over is None or now >= took_over + _OPERATOR_ABSENT:
        return LONG_AGO
    if not isinstance(spec, Spec) or not gate.status or gate.status.attempt.number != status.attempt.number:
        return LONG_AGO
    # A clock of no length that is not in the status would start and run out at whatever time it is asked about.
    spec = replace(
        spec,
        failure_grace_seconds=max(spec.failure_grace_seconds, 1),
        degraded_after_seconds=max(spec.degraded_after_seconds, 1),
    )
    back_then = yield from inputs._replace(gate=replace(gate, spec=spec)).judge(took_over - _OPERATOR_ABSENT)
    return took_over + _OPERATOR_ABSENT if back_then.status.state is status.state else LONG_AGO


def _once_stable(gate: Gate, moment: datetime) -> datetime:
    """When a pod that turns ready at that moment will count."""
    if moment == LONG_AGO or not isinstance(gate.spec, Spec):
        return moment
    return moment + timedelta(seconds=gate.spec.stable_seconds)
