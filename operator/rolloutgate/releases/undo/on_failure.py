"""`wait --undo-on-failure`: an undo that nobody is asked about, and a wait for the revisions that it returns to."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api import kinds, messages
from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.spec import Expect, ExpectedContainer, Target, UpdatedPods
from rolloutgate.api.status import TargetStatus
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.records import read_template
from rolloutgate.judge.rules import passes
from rolloutgate.kube.errors import ClusterError
from rolloutgate.releases import revisions
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.explain.explanation import Explanation
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import choice, execute
from rolloutgate.releases.undo.choice import Destination
from rolloutgate.releases.undo.plan import refuse_unreadable_spec
from rolloutgate.releases.undo.planner import Planner, UndoPlan, refusal
from rolloutgate.releases.undo.step import UndoStep
from rolloutgate.releases.wait.observation import Observation
from rolloutgate.releases.wait.progress import Progress
from rolloutgate.releases.wait.run import run_wait_for
from rolloutgate.releases.wait.serving import ServingRevisions

_NO_PLAN = UndoPlan([], [], [], "")


class Result(StrEnum):
    """How an undo after a failure went."""

    NOT_UNDONE = "NotUndone"
    PARTLY_UNDONE = "PartlyUndone"
    # The workloads went back, and then were or were not found healthy, or there was no verdict on them.
    HEALTHY = "Healthy"
    UNHEALTHY = "Unhealthy"
    UNCONFIRMED = "Unconfirmed"


class UndoReport(NamedTuple):
    """What became of one failed gate, or of the objects that a wait judged by itself."""

    namespace: str
    gate: str
    result: Result
    message: str
    plan: UndoPlan = _NO_PLAN
    done: Sequence[UndoStep] = ()
    # Of old revisions that are not healthy.
    explanations: Sequence[Explanation] = ()


async def undo(
    session: Session, failure: Observation, serving: ServingRevisions, announce: Callable[[UndoPlan], None]
) -> UndoReport:
    """Raises nothing: the release has failed, whatever becomes of the undo. A whole one is left `UNCONFIRMED`."""
    plan, about = _NO_PLAN, (failure.report.namespace, failure.report.name)
    done: list[UndoStep] = []
    try:
        plan = await _plan(session, failure, serving)
        announce(plan)
        if plan.obstacles:
            raise refusal(f"{'; and '.join(plan.obstacles)}. {_by_hand(session, failure, plan)}")
        await execute.carry_out(session, plan, done.append)
    except (ReleaseError, ClusterError) as error:
        if done:
            left = ", ".join(step.title for step in plan.steps[len(done) :])
            return UndoReport(*about, Result.PARTLY_UNDONE, f"The undo stopped before {left}: {error}.", plan, done)
        return UndoReport(*about, Result.NOT_UNDONE, f"The release was not undone: {error}.", plan)
    return UndoReport(*about, Result.UNCONFIRMED, "", plan, done)


async def confirm(
    session: Session,
    failure: Observation,
    report: UndoReport,
    timeout: float | None,
    *,
    open_progress: Callable[[], AbstractContextManager[Progress]],
    tail: int,
) -> UndoReport:
    """Judges the returning workloads here, by the failed gate's settings. Its checks are not run."""
    gate = failure.gate
    if report.result is not Result.UNCONFIRMED or gate is None or isinstance(gate.spec, str):
        return report
    targets = tuple(_target(gate, step) for step in report.done)
    spec = replace(gate.spec, targets=targets, release="", checks=(), deadline_seconds=None, source=None)
    # A workload that waits for a person, as with OnDelete, runs no deadline.
    seconds = timeout or spec.progress_deadline_seconds + spec.failure_grace_seconds + spec.stable_seconds
    back = "The release was undone"
    try:
        finished = await run_wait_for(
            session, Gate(namespace=gate.namespace, name="", spec=spec), seconds, open_progress=open_progress, tail=tail
        )
    except (ReleaseError, ClusterError) as error:
        return report._replace(message=f"{back}, but the old revisions could not be judged: {error}.")
    code, problem = finished.outcome.code, finished.outcome.problem
    why = f"{problem}." if problem else finished.reports[0].message
    if code is Code.PASSED:
        where = ", ".join(f"{step.title} at revision {step.to.number}" for step in report.done)
        message = f"{back}, and the old revisions are healthy: {where}.{_still_at_fault(gate, report.done)}"
        return report._replace(result=Result.HEALTHY, message=message)
    if code is Code.FAILED:
        report = report._replace(result=Result.UNHEALTHY, message=f"{back}, but the old revisions fail too. {why}")
    else:
        report = report._replace(message=f"{back}, but the old revisions were not seen to be healthy. {why}")
    return report._replace(explanations=finished.explanations)


def _still_at_fault(gate: Gate, done: Sequence[UndoStep]) -> str:
    undone = {step.key for step in done}
    failed = (row.key for row in (gate.status.targets if gate.status else ()) if row.state is State.FAILED)
    titles = clip(", ".join(revisions.title(key, gate.namespace) for key in failed if key not in undone))
    return titles and f" What else had failed is as it was: {titles}."


async def _plan(session: Session, failure: Observation, serving: ServingRevisions) -> UndoPlan:
    gate = await _failed_gate(session, failure)
    planner, faulty = Planner(session, gate), choice.at_fault(gate)
    rows = revisions.rows_with_revisions(gate)
    for row in rows:
        if why := _why_left(row, serving if not gate.name else None):
            planner.unchanged.append(f"{planner.title(row.key)} stays as it is: {why}.")
            continue
        history = await planner.read(row.key)
        workload = history.workload
        if (workload.meta.uid, workload.fingerprint) != (row.uid, row.fingerprint):
            raise refusal(f"{planner.title(row.key)} has changed since the verdict")
        if row.key not in faulty and choice.is_only_selected(gate, workload):
            planner.unchanged.append(
                f"{planner.title(row.key)} stays as it is: it is only selected, and has not failed."
            )
        elif gate.name and row.key not in faulty and passes.is_as_it_passed(row, workload):
            planner.unchanged.append(f"{planner.title(row.key)} stays as it is: this release has not changed it.")
        elif gate.name:
            planner.return_to(history, choice.last_passed(gate, row, workload))
        else:
            planner.return_to(history, Destination(serving.of(row)))
    # Taking back only the workloads that are well would put nothing right.
    failed = {key for key in faulty if key.kind in (*kinds.WORKLOADS, kinds.POD) or passes.can_roll_back(key.kind)}
    if not planner.steps or (failed and failed.isdisjoint(step.key for step in planner.steps)):
        what = "what has failed has no revision to return to" if rows else "it has no workload with revisions"
        raise refusal(" ".join([f"{what}.", *planner.unchanged[:3]]).rstrip("."))
    return await planner.finish(to_last_passed=True)


async def _failed_gate(session: Session, failure: Observation) -> Gate:
    """Refuses unless the failure is one to undo, and is still the gate's verdict."""
    gate = failure.gate
    if gate is None or (status := gate.status) is None:
        raise refusal("the gate has moved on to another release")
    if status.state is not State.FAILED:
        command = f"rolloutgate undo {gate.name} --previous{session.flags(gate.namespace)}"
        raise refusal(f"it had passed, and is {status.state} now. If the release is at fault, run: {command}")
    if status.reason is Reason.INVALID_SPEC:
        raise refusal("the gate's spec is invalid, which says nothing about the release")
    if status.rolled_back:
        raise refusal("it has been rolled back already")
    if gate.name:
        refuse_unreadable_spec(session, gate)
        live = await session._replace(namespace=gate.namespace).gate(gate.name)
        if _verdict(live) != _verdict(gate):
            raise refusal("the gate has changed since its verdict")
    return gate


def _verdict(gate: Gate) -> object:
    return gate.uid, gate.generation, gate.retry, gate.status and (gate.status.state, gate.status.attempt.number)


def _why_left(row: TargetStatus, serving: ServingRevisions | None) -> str:
    reasons = row.reason, messages.facts_of(row.message).waiting_reason
    if not row.uid:
        return "it was not found"
    if Reason.AWAITING_RELEASE in reasons or Reason.RELEASE_CHANGED in reasons:
        return "it is not of this release"
    if serving:
        return "" if serving.of(row) else "no older revision of it was seen serving during this wait"
    return "" if row.last_passed_revision else "no revision of it has passed"


def _by_hand(session: Session, failure: Observation, plan: UndoPlan) -> str:
    if name := failure.report.name:
        return f"To undo it all the same: rolloutgate undo {name}{session.flags(failure.report.namespace)}"
    commands = (
        f"rolloutgate undo {step.key.kind.name.lower()}/{step.key.name} --to-revision {step.to.number}"
        + session.flags(step.key.namespace)
        for step in plan.steps
    )
    return f"To undo it all the same: {'; '.join(commands)}"


def _target(gate: Gate, step: UndoStep) -> Target:
    """With the gate's own settings for the workload. It expects the old images, so a further release passes nothing."""
    kind, namespace, name = step.key
    images = read_template(step.to.template).containers
    expect = Expect(tuple(ExpectedContainer(*each) for each in images.items()))
    own = next(iter(revisions.targets_for(gate, step.lineage.workload.meta)), Target(kind.name))
    # With `Any`, the pods of the failed release would count.
    updated = UpdatedPods.PER_STRATEGY if own.updated_pods is UpdatedPods.ANY else own.updated_pods
    return replace(
        own, name=name, namespace=namespace, selector=None, min_matches=1, expect=expect, updated_pods=updated
    )
