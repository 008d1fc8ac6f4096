"""A gate's attempts and its workloads' revisions. These types are what `-o json` prints."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.status import CheckStatus, CheckSummary, whole_seconds
from rolloutgate.api.text import clip
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases import reports, revisions
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.session import Session
from rolloutgate.releases.warn import Warn, log_warning


class AttemptCheck(Struct, frozen=True, rename="camel"):
    """Where a check stood when its attempt ended, or stands now."""

    name: str
    reason: Reason
    bound: str
    last_value: str
    # Good samples in a row, and bad ones in all.
    good: int
    bad: int


class AttemptReport(Struct, frozen=True, rename="camel", omit_defaults=True):
    """One attempt of a gate: from status.history, or the one that is under way."""

    number: int
    release: str
    # Progressing, for one that has no outcome yet.
    outcome: str
    reason: str
    message: str
    start_time: datetime
    completion_time: datetime | None
    duration_seconds: int
    # Those that had begun.
    checks: tuple[AttemptCheck, ...] = ()
    rolled_back: bool = False
    # How long the gate took to be healthy again, if it turned Failed or Degraded in this attempt and has recovered.
    recovery_seconds: int | None = None


class RevisionReport(Struct, frozen=True, rename="camel", omit_defaults=True):
    """One revision of a workload, as its ReplicaSet or ControllerRevision keeps it."""

    number: int
    hash: str
    created: datetime
    current: bool
    last_passed: bool
    images: dict[str, str]
    change_cause: str
    template: dict[str, Any] | None = None
    # It is the one that `undo --previous` returns to.
    passed_before: bool = False


class WorkloadReport(Struct, frozen=True, rename="camel"):
    """A workload with its revisions, oldest first."""

    kind: str
    namespace: str
    name: str
    last_passed_revision: str
    revisions: list[RevisionReport]
    # Why no revisions could be read.
    error: str = ""


class HistoryReport(Struct, frozen=True):
    """All that `rolloutgate history` shows."""

    namespace: str
    # Empty for a workload by itself.
    name: str
    attempts: list[AttemptReport]
    workloads: list[WorkloadReport]


async def read_history(
    session: Session, word: str, only: Sequence[str], number: int | None, *, warn: Warn = log_warning
) -> HistoryReport:
    """`word` names a gate or a workload, and `only` some of a gate's workloads. `number` picks one revision."""
    gate, chosen = await revisions.choose(session, word, only)
    if gate and gate.status is None:
        warn(f"no operator has judged gate {gate.name}. {reports.CHECK_OPERATOR}")
    rows = revisions.rows_with_revisions(gate) if gate else []
    previous = {row.key: row.previous_pass.revision for row in rows if row.previous_pass}
    workloads = [
        await _workload(session, key, passed, previous.get(key, ""), number, alone=gate is None)
        for key, passed in chosen.items()
    ]
    if number:
        known = ", ".join(sorted({str(each.number) for found in workloads for each in found.revisions}, key=int))
        workloads = [replace(w, revisions=[each for each in w.revisions if each.number == number]) for w in workloads]
        workloads = [each for each in workloads if each.revisions]
        if not workloads:
            raise ReleaseError(f"{word} has no revision {number}. Those kept are: {clip(known) or 'none'}")
    attempts = list(_attempts(session, gate)) if gate else []
    return HistoryReport(session.namespace, gate.name if gate else "", attempts, workloads)


def _attempts(session: Session, gate: Gate) -> Iterator[AttemptReport]:
    def attempt(
        number: int, release: str, verdict: tuple[str, str, str], start: datetime, end: datetime | None
    ) -> AttemptReport:
        outcome, reason, message = verdict
        seconds = whole_seconds(start, end or datetime.now(UTC))
        message = reports.gate_message(message, gate.namespace, session.flags)
        return AttemptReport(number, release, outcome, reason, message, start, end, seconds)

    status = gate.status
    # An attempt that failed and then moved on again has an entry, which no longer tells the whole story.
    running = status.attempt if status and (status.state is State.PROGRESSING or not status.state.known) else None
    running = running if running and running.completion_time is None and not running.ended else None
    for each in gate.kept.history:
        if not running or each.number != running.number:
            verdict = each.outcome, each.reason, each.message
            ended = attempt(each.number, each.release, verdict, each.start_time, each.completion_time)
            later = gate.kept.releases.aftermath_of(each.number)
            ended = replace(ended, rolled_back=later.rolled_back, recovery_seconds=later.recovery_seconds)
            yield _with_checks(ended, each.checks)
    if status and running:
        under_way = attempt(
            running.number, running.release, (status.state, status.reason, status.message), running.start_time, None
        )
        yield _with_checks(under_way, [each for each in status.checks if each.start_time])


def _with_checks(attempt: AttemptReport, rows: Sequence[CheckSummary | CheckStatus]) -> AttemptReport:
    checks = tuple(AttemptCheck(row.name, row.reason, row.bound, row.last_value, row.good, row.bad) for row in rows)
    return replace(attempt, checks=checks) if checks else attempt


async def _workload(
    session: Session, key: Key, passed: str, previous: str, number: int | None, *, alone: bool
) -> WorkloadReport:
    empty = WorkloadReport(key.kind.name, key.namespace, key.name, passed, [])
    try:
        history = await revisions.read(session.client, key)
    except ApiError as error:
        if alone or number or error.code != 403:
            raise
        return replace(empty, error=str(error))
    if history is None:
        if alone:
            raise ReleaseError(f"there is no {key.kind.name} named {key.name} in namespace {key.namespace}")
        return replace(empty, error="it does not exist")
    kept = [
        RevisionReport(
            number=each.number,
            hash=each.hash,
            created=each.created,
            current=history.is_current(each),
            last_passed=each.hash == passed,
            images=each.images,
            change_cause=fields.text(each.annotations, revisions.CHANGE_CAUSE),
            template=each.template if number else None,
            passed_before=each.hash == previous != passed,
        )
        for each in history.revisions
    ]
    return replace(empty, revisions=kept)
