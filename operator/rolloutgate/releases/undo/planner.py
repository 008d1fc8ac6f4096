"""Turns the revisions that an undo has chosen into its steps, and gathers their warnings."""

from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.text import clip
from rolloutgate.releases import revisions
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.revisions import Revision, RevisionHistory
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import failed_checks, next_apply
from rolloutgate.releases.undo.annotations import annotation_changes
from rolloutgate.releases.undo.choice import Destination
from rolloutgate.releases.undo.jobs import job_warnings
from rolloutgate.releases.undo.step import Obstacle, UndoStep
from rolloutgate.releases.undo.surroundings import Surroundings
from rolloutgate.releases.undo.warnings import (
    adopted_gate_warnings,
    expectations_for,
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
        session, gate = self._session, self._gate
        # If one with no `expect` went first, the gate would take that for a fix, and begin an attempt.
        steps = sorted(self.steps, key=lambda step: not expectations_for(gate, step.lineage))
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
