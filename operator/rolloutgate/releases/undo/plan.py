"""Decides what to return to, and refuses before anything changes if any part cannot be done."""

from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.text import clip
from rolloutgate.releases import reports, revisions, skew
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.revisions import Revision, RevisionHistory
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import choice, failed_checks, next_apply
from rolloutgate.releases.undo.annotations import annotation_changes
from rolloutgate.releases.undo.choice import Destination
from rolloutgate.releases.undo.jobs import job_warnings
from rolloutgate.releases.undo.step import Obstacle, UndoStep
from rolloutgate.releases.undo.surroundings import Surroundings
from rolloutgate.releases.undo.warnings import (
    adopted_gate_warnings,
    gate_warnings,
    manager_warnings,
    pod_warnings,
)


class UndoPlan(NamedTuple):
    """All that an undo would change, and what the user should know first."""

    steps: list[UndoStep]
    # Sentences on the workloads that stay as they are.
    unchanged: list[str]
    warnings: list[str]
    # The command that follows the rollouts which the plan starts.
    follow: str
    # A sentence on the check that has failed, if one has.
    cause: str = ""

    @property
    def obstacles(self) -> list[str]:
        return [each for each in self.warnings if isinstance(each, Obstacle)]


async def make_plan(
    session: Session,
    word: str,
    only: Sequence[str],
    number: int | None,
    release: str | None,
    *,
    previous: bool = False,
    failed_only: bool = False,
) -> UndoPlan:
    gate, chosen = await revisions.choose(session, word, only)
    if gate:
        refuse_unreadable_spec(session, gate)
    if gate and release and (present := reports.release_of(gate)) != release:
        at = f"release {present}" if present else "an unnamed release"
        raise ReleaseError(f"gate {gate.name} is at {at}, not {release}. Nothing was changed", Code.SUPERSEDED)
    _check_choice(gate, chosen, number)
    planner = Planner(session, gate)
    if gate is None or number:
        for key in chosen:
            planner.return_to(await planner.read(key), number or 0)
        return await planner.finish(to_last_passed=False)

    rows = [row for row in revisions.rows_with_revisions(gate) if row.key in chosen]
    if failed_only:
        faulty = choice.at_fault(gate)
        planner.unchanged += [f"{planner.title(row.key)} has not failed." for row in rows if row.key not in faulty]
        rows = [row for row in rows if row.key in faulty]
    earlier = choice.previous_passes(gate, rows, each_its_own=bool(only) or failed_only) if previous else {}
    if previous and rows and not earlier:
        raise refusal(f"gate {gate.name} knows of no earlier pass of these workloads. Choose one with --to-revision")
    if earlier and not only and not failed_only and (names := choice.later_release(gate, rows)):
        raise refusal(
            f"release {names[1]} changed no pod template, so that would take back release {names[0]}. "
            "To do so, choose its workloads with --target"
        )
    for row in rows:
        if row.last_passed_revision:
            history = await planner.read(row.key)
            planner.return_to(history, earlier.get(row.key) or choice.last_passed(gate, row, history.workload))
        elif only:
            raise refusal(f"no revision of {planner.title(row.key)} has passed. Choose one with --to-revision")
        else:
            planner.warnings.append(f"{planner.title(row.key)} stays as it is, because no revision of it has passed")
    if not planner.steps and not previous and revisions.has_previous_pass(gate):
        command = f"rolloutgate undo {gate.name} --previous{session.flags(gate.namespace)}"
        planner.unchanged.append(f"If that is the release at fault, return to the pass before it: {command}")
    if not only:
        workloads = [step.lineage.workload for step in planner.steps]
        planner.warnings += choice.healthy_warnings(gate, workloads, session.namespace)
    return await planner.finish(to_last_passed=not previous)


def refuse_unreadable_spec(session: Session, gate: Gate) -> None:
    """The spec says which release this is, and which annotations go back with a revision."""
    if why := skew.unreadable_spec(gate):
        raise ReleaseError(
            f"{why}. Nothing was changed. {skew.upgrade_advice()}, or undo one KIND/NAME with --to-revision. "
            f"To see what last passed: rolloutgate history {gate.name}{session.flags(gate.namespace)}"
        )


def refusal(message: str) -> ReleaseError:
    return ReleaseError(f"{message}. Nothing was changed", Code.FAILED)


class Planner:
    """Builds a plan, one workload at a time. `gate` has no name if it is one that `wait` judged by itself."""

    def __init__(self, session: Session, gate: Gate | None) -> None:
        self._session, self._gate = session, gate
        self.steps: list[UndoStep] = []
        self.unchanged: list[str] = []
        self.warnings: list[str] = []
        self._beyond_last_pass = False

    def title(self, key: Key) -> str:
        return revisions.title(key, self._session.namespace)

    async def read(self, key: Key) -> RevisionHistory:
        if history := await revisions.read(self._session.client, key):
            return history
        raise refusal(f"{self.title(key)} does not exist. Apply it again, or choose other workloads with --target")

    def return_to(self, history: RevisionHistory, destination: Destination | int) -> None:
        """A number is that of a revision, whether or not it has passed."""
        key = history.workload.meta.key
        title, known = self.title(key), destination if isinstance(destination, Destination) else None
        to = _revision(title, history, destination)
        if history.is_current(to):
            which = ", which last passed" if known and not known.previous and self._gate and self._gate.name else ""
            self.unchanged.append(f"{title} is already at revision {to.number}{which}.")
            return
        if known and known.previous:
            _refuse_going_forward(title, history, to)
            self._beyond_last_pass = True
        if history.workload.paused:
            resume = f"kubectl rollout resume {key.kind.name.lower()}/{key.name}{self._session.flags(key.namespace)}"
            message = f"{title} is paused, so it would not roll back. Nothing was changed. First run: {resume}"
            raise ReleaseError(message, Code.FAILED)
        annotations = annotation_changes(self._gate, history, to)
        self.steps.append(UndoStep(title, history, to, annotations, known.passed_at if known else None))

    async def finish(self, *, to_last_passed: bool) -> UndoPlan:
        session, gate, steps = self._session, self._gate, self.steps
        surroundings, warnings = Surroundings(session.client), self.warnings
        for step in steps:
            warnings += manager_warnings(step.title, step.lineage, session.address)
            warnings += await surroundings.warnings(step)
            warnings += await pod_warnings(session, step.title, step.lineage, step.to)
            warnings += next_apply.apply_warnings(step)
        if steps:
            warnings += await job_warnings(session, gate, steps, previous=self._beyond_last_pass)
        if gate and gate.name:
            warnings += _what_the_gate_will_say(gate, steps)
            warnings += failed_checks.check_warnings(gate, to_last_passed=to_last_passed)
        local = [f"{s.key.kind.name.lower()}/{s.key.name}" for s in steps if s.key.namespace == session.namespace]
        follow = f"rolloutgate wait {' '.join(local)}{session.flags(session.namespace)}" if local else ""
        return UndoPlan(
            steps, self.unchanged, warnings, follow, failed_checks.cause(gate) if gate and gate.name else ""
        )


def _what_the_gate_will_say(gate: Gate, steps: Sequence[UndoStep]) -> list[str]:
    if gate.adoption:
        passed = {
            (row.key, revision)
            for row in revisions.rows_with_revisions(gate)
            for revision in (row.last_passed_revision, row.previous_pass and row.previous_pass.revision)
        }
        return adopted_gate_warnings(gate, [step.lineage for step in steps if (step.key, step.to.hash) not in passed])
    return gate_warnings(gate, [(s.title, s.lineage, s.to, s.annotations) for s in steps]) if steps else []


def _refuse_going_forward(title: str, history: RevisionHistory, to: Revision) -> None:
    """A workload that is at an older revision has been rolled back already, and this one may be what it came from."""
    if any(history.is_current(each) and each.created < to.created for each in history.revisions):
        raise refusal(
            f"{title} has gone back from revision {to.number} already, so that may be the release at fault. "
            "To return to it all the same, use --to-revision"
        )


def _check_choice(gate: Gate | None, chosen: dict[Key, str], number: int | None) -> None:
    if gate is None:
        if number is None:
            raise ReleaseError("only a gate knows what last passed. Name one, or choose with --to-revision")
    elif not chosen and gate.status is None:
        raise ReleaseError(f"no operator has judged gate {gate.name}. {reports.CHECK_OPERATOR}", Code.UNREACHABLE)
    elif not chosen:
        raise refusal(f"gate {gate.name} has no Deployment, StatefulSet or DaemonSet")
    elif number and len(chosen) > 1:
        raise ReleaseError("each workload numbers its own revisions, so --to-revision needs one --target")
    elif not number and not any(chosen.values()):
        raise refusal(f"no revision of these workloads has passed gate {gate.name}. Choose one with --to-revision")


def _revision(title: str, history: RevisionHistory, destination: Destination | int) -> Revision:
    if isinstance(destination, int):
        found = history.numbered(destination)
    else:
        found = next((each for each in history.revisions if each.hash == destination.hash), None)
    if found:
        return found
    kept = clip(", ".join(str(each.number) for each in history.revisions)) or "none"
    if isinstance(destination, int):
        raise refusal(f"{title} has no revision {destination}. Those kept are: {kept}")
    raise refusal(
        f"the revision of {title} that {'passed before' if destination.previous else 'last passed'}, "
        f"{destination.hash}, is no longer kept: see its revisionHistoryLimit. "
        f"Apply that release again, or use --target and --to-revision with one of: {kept}"
    )
