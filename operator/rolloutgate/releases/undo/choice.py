"""Which of a gate's workloads an undo takes, and back to which pass."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import CAUSES, Outcome, State
from rolloutgate.api.status import TargetStatus
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.rules import passes
from rolloutgate.releases import reports, revisions
from rolloutgate.releases.explain import checks
from rolloutgate.releases.undo.step import listed


class Destination(NamedTuple):
    """The revision that a workload is to return to."""

    # Empty if none has passed.
    hash: str
    passed_at: datetime | None = None
    # It is the one before the last that passed.
    previous: bool = False


def last_passed(gate: Gate, row: TargetStatus, workload: Record) -> Destination:
    """The status may have yet to show that the workload has gone back from its last pass."""
    revision = passes.carry_over(row, row, workload).last_passed_revision
    return Destination(revision, _last_pass(gate, before=gate.status.attempt.number if gate.status else 0))


def previous_passes(gate: Gate, rows: Sequence[TargetStatus], *, each_its_own: bool) -> dict[Key, Destination]:
    """Those that the last pass to change any of these workloads replaced. The others it left as they were."""
    known = {row.key: row.previous_pass for row in rows if row.previous_pass and row.previous_pass.revision}
    latest = max((each.replaced_in for each in known.values()), default=0)
    return {
        key: Destination(each.revision, _last_pass(gate, before=each.replaced_in), previous=True)
        for key, each in known.items()
        if each_its_own or each.replaced_in == latest
    }


def later_release(gate: Gate, rows: Sequence[TargetStatus]) -> tuple[str, str] | None:
    """The release that last changed any of these workloads and the last to pass, if they are not the same."""
    latest = max((row.previous_pass.replaced_in for row in rows if row.previous_pass), default=0)
    history = gate.status.history if gate.status else ()
    names = [each.release for each in history if each.outcome is Outcome.PASSED and each.number >= latest]
    return (names[0], names[-1]) if names and names[0] != names[-1] else None


def _last_pass(gate: Gate, before: int) -> datetime | None:
    """A release's gate may be applied first, and pass under its name on the old pods. That pass does not count."""
    history = gate.status.history if gate.status else ()
    release = next((each.release for each in history if each.number == before), reports.release_of(gate))
    passed = [each for each in history if each.outcome is Outcome.PASSED and each.number < before]
    others = [each for each in passed if not release or each.release != release] or passed
    return others[-1].completion_time if others else None


def at_fault(gate: Gate) -> set[Key]:
    """The targets that have failed or show a cause, and those whose pods a check has found bad."""
    report = reports.report_on(gate)
    rows = gate.status.targets if gate.status else ()
    faulty = {row.key for row in rows if row.state in (State.FAILED, State.DEGRADED) or row.reason in CAUSES}
    failed_checks = [each for each in report.checks if each.state is State.FAILED]
    if failed_checks and not any(each.bad for each in failed_checks):
        return {row.key for row in rows}  # It had no data from any of them.
    return faulty | {each.key for check in failed_checks for each in checks.suspects(gate, report, check)}


def is_only_selected(gate: Gate, workload: Record) -> bool:
    """No target names it or expects anything of it, so nothing says that it is part of this release."""
    return all(each.selector and not each.expect for each in revisions.targets_for(gate, workload.meta))


def healthy_warnings(gate: Gate, workloads: Sequence[Record], namespace: str) -> Iterator[str]:
    """Of the workloads that would go back."""
    faulty = at_fault(gate)
    healthy = [each for each in workloads if each.meta.key not in faulty]
    if not faulty or not healthy:
        return
    titles = listed(revisions.title(each.meta.key, namespace) for each in healthy)
    if any(is_only_selected(gate, each) for each in healthy):
        yield (
            f"this also reverts what has not failed: {titles}. A selector matches those, so they may be other teams' "
            "releases. To leave them alone, pass --failed-only"
        )
    else:
        yield f"this also reverts what has not failed, as part of the same release: {titles}"
