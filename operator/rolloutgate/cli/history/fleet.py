"""What `history` prints for many gates."""

from collections.abc import Iterator

from rolloutgate.api import limits
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip, plural
from rolloutgate.cli import layout, terminal
from rolloutgate.releases.fleet_history import FleetHistory, Totals


def print_table(history: FleetHistory, *, namespaces: bool) -> None:
    if not history.attempts:
        terminal.say("No attempt has ended" + (" in that time." if history.since else "."))
        return
    headings = ("NAMESPACE", "GATE", "ATTEMPT", "RELEASE", "OUTCOME", "REASON", "TOOK", "RECOVERY", "AGE", "NOTE")
    first = 0 if namespaces else 1
    layout.print_lines(layout.table(headings[first:], (row[first:] for row in _rows(history))))
    terminal.say()
    terminal.say(_in_words(history.totals))


def warn_of_gaps(history: FleetHistory) -> None:
    if history.incomplete:
        terminal.warn(
            f"a gate keeps {limits.MAX_HISTORY} attempts, so earlier ones are missing for "
            f"{plural(len(history.incomplete), 'gate')}: {clip(', '.join(history.incomplete), 200)}. "
            "The metric rolloutgate_releases_total counts them all"
        )


def _rows(history: FleetHistory) -> Iterator[layout.Row]:
    for each in history.attempts:
        yield (
            each.namespace,
            each.gate,
            str(each.number),
            each.release,
            terminal.state_text(each.outcome),
            "" if each.reason == Reason.ROLLOUT_COMPLETE else each.reason,
            layout.span(each.duration_seconds),
            "" if each.recovery_seconds is None else layout.span(each.recovery_seconds),
            layout.age(each.completion_time),
            _note(each.counts_as, each.outcome, each.rolled_back),
        )


def _note(counts_as: str, outcome: str, rolled_back: bool) -> str:
    if rolled_back:
        return "rolled back"
    return "not counted" if not counts_as else "" if counts_as == outcome else "failed first"


def _in_words(totals: Totals) -> str:
    words = f"{plural(totals.releases, 'release')}: {totals.passed} passed, {totals.failed} failed"
    words += f", {totals.reverted} rolled back after passing." if totals.reverted else "."
    if totals.change_failure_rate is not None:
        words += f" Change failure rate: {totals.change_failure_rate:.0%}."
    if totals.median_recovery_seconds is not None:
        words += f" Median time to recover: {layout.span(totals.median_recovery_seconds)}, of {totals.recoveries}."
    return words
