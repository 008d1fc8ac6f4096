"""Runs a wait with its progress on the terminal, and prints how it ended."""

from rich.text import Text

from rolloutgate.cli import layout, terminal
from rolloutgate.cli.explain import tree
from rolloutgate.cli.wait.display import ProgressDisplay, heading
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.session import Session
from rolloutgate.releases.wait.request import AwaitedGates, AwaitedObjects
from rolloutgate.releases.wait.run import OUTCOME_NAMES, FinishedWait, run_wait


async def wait(
    session: Session, wanted: AwaitedGates | AwaitedObjects, timeout: float | None, tail: int, *, json: bool
) -> Code:
    def open_progress() -> ProgressDisplay:
        return ProgressDisplay(terminal.console(stderr=json))

    finished = await run_wait(session, wanted, timeout, open_progress=open_progress, tail=tail, warn=terminal.warn)
    (_print_json if json else _print_text)(finished)
    if finished.outcome.problem:
        raise ReleaseError(finished.outcome.problem, finished.outcome.code)
    return finished.outcome.code


def _print_json(finished: FinishedWait) -> None:
    outcome, reports = finished.outcome, finished.reports
    terminal.print_json(
        {
            "outcome": OUTCOME_NAMES[outcome.code],
            "exitCode": int(outcome.code),
            "message": outcome.problem or reports[0].message,
            "seconds": round(finished.seconds, 1),
            "gates": reports,
            "explanations": finished.explanations,
        }
    )


def _print_text(finished: FinishedWait) -> None:
    outcome, seconds, explanations = finished
    for explanation in explanations:
        terminal.say()
        tree.print_tree(explanation)
    if explanations:
        terminal.say()
    if outcome.problem:
        return
    timed_out = outcome.code is Code.UNFINISHED
    for report in (each.report for each in outcome.standings if each.code is (None if timed_out else outcome.code)):
        word = Text("Timed out", "yellow") if timed_out else terminal.state_text(report.state)
        reason = f" ({report.reason})" if report.reason else ""
        lead = f"{heading(report)}: " if report.name else ""
        terminal.say(lead, word, f"{reason} after {layout.span(seconds)}. {report.message}")
