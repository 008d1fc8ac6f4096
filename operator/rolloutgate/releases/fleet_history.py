"""The releases of many gates over a period, from their histories. These types are what `-o json` prints."""

import statistics
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from msgspec import Struct

from rolloutgate.api import limits
from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Outcome, Reason
from rolloutgate.api.status import HistoryEntry, whole_seconds
from rolloutgate.api.suggestions import Flags, namespace_only
from rolloutgate.releases import reports


class EndedAttempt(Struct, frozen=True, rename="camel"):
    """One entry of one gate's history."""

    namespace: str
    gate: str
    number: int
    release: str
    outcome: str
    reason: str
    message: str
    start_time: datetime
    completion_time: datetime
    duration_seconds: int
    # How it counts as a release: Passed, Failed or Reverted. Empty if it does not.
    counts_as: str
    rolled_back: bool
    recovery_seconds: int | None


class Totals(Struct, frozen=True, rename="camel"):
    """Of the attempts that count as releases, and of recoveries."""

    releases: int
    passed: int
    failed: int
    # Those of `passed` that were rolled back later.
    reverted: int
    # Failed and reverted releases, as a share of all.
    change_failure_rate: float | None
    recoveries: int
    median_recovery_seconds: float | None


class FleetHistory(Struct, frozen=True, rename="camel"):
    """All that `rolloutgate history` shows with no gate named."""

    since: datetime | None
    # Oldest first.
    attempts: list[EndedAttempt]
    totals: Totals
    # As `namespace/name`: the gates that have lost attempts which may have been in the period.
    incomplete: list[str]


_REVERTED = "Reverted"


def fleet_history(gates: Iterable[Gate], since: datetime | None, flags: Flags = namespace_only) -> FleetHistory:
    attempts: list[EndedAttempt] = []
    incomplete = []
    for gate in gates:
        history = gate.kept.history
        recent = [each for each in history if since is None or each.completion_time >= since]
        attempts += _ended(gate, recent, flags)
        if len(recent) == limits.MAX_HISTORY and history[0].number > 1:
            incomplete.append(f"{gate.namespace}/{gate.name}")
    attempts.sort(key=lambda each: (each.completion_time, each.namespace, each.gate, each.number))
    return FleetHistory(since, attempts, _totals(attempts), sorted(incomplete))


def _ended(gate: Gate, entries: Sequence[HistoryEntry], flags: Flags) -> Iterator[EndedAttempt]:
    for each in entries:
        later = gate.kept.releases.aftermath_of(each.number)
        yield EndedAttempt(
            namespace=gate.namespace,
            gate=gate.name,
            number=each.number,
            release=each.release,
            outcome=each.outcome,
            reason=each.reason,
            message=reports.gate_message(each.message, gate.namespace, flags),
            start_time=each.start_time,
            completion_time=each.completion_time,
            duration_seconds=whole_seconds(each.start_time, each.completion_time),
            counts_as=_counts_as(each, later.rolled_back),
            rolled_back=later.rolled_back,
            recovery_seconds=later.recovery_seconds,
        )


def _counts_as(entry: HistoryEntry, rolled_back: bool) -> str:
    """As `status.releases` has counted it."""
    if entry.repeat or entry.already_running or entry.reason is Reason.INVALID_SPEC:
        return ""
    if entry.outcome is Outcome.PASSED and not entry.had_failed:
        return _REVERTED if rolled_back else Outcome.PASSED
    return Outcome.FAILED if entry.outcome is Outcome.FAILED or entry.had_failed or rolled_back else ""


def _totals(attempts: Sequence[EndedAttempt]) -> Totals:
    counted = [each.counts_as for each in attempts if each.counts_as]
    failed, reverted = counted.count(Outcome.FAILED), counted.count(_REVERTED)
    recoveries = [each.recovery_seconds for each in attempts if each.recovery_seconds is not None]
    return Totals(
        releases=len(counted),
        passed=len(counted) - failed,
        failed=failed,
        reverted=reverted,
        change_failure_rate=round((failed + reverted) / len(counted), 4) if counted else None,
        recoveries=len(recoveries),
        median_recovery_seconds=statistics.median(recoveries) if recoveries else None,
    )
