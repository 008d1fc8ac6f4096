"""Runs a wait with its progress on the terminal, and prints how it ended."""

from collections.abc import Sequence

from rich.text import Text

from rolloutgate.cli import layout, terminal
from rolloutgate.cli.explain import tree
from rolloutgate.cli.wait.display import ProgressDisplay, heading
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.session import Session
from rolloutgate.releases.wait.request import AwaitedGates, AwaitedObjects
from rolloutgate.releases.wait.run import OUTCOME_NAMES, FinishedWait, run_wait
from rolloutgate.releases.wait.serving import ServingRevisions


async def wait(
    session: Session,
    wanted: AwaitedGates | AwaitedObjects,
    timeout: float | None,
    tail: int,
    *,
    json: bool,
    as_markdown: bool = False,
    undo: bool = False,
) -> Code:
    """With `json` or `as_markdown`, standard output holds that one document, and all else goes to standard error."""
    aside, serving = json or as_markdown, ServingRevisions()

    def open_progress() -> ProgressDisplay:
        return ProgressDisplay(terminal.console(stderr=aside))

    finished = await run_wait(
        session,
        wanted,
        timeout,
        open_progress=open_progress,
        tail=tail,
        warn=terminal.warn,
        serving=serving if undo else None,
    )
    if not json:
        _print_text(finished, stderr=aside)
    undone, undos = [], []
    if undo and finished.outcome.code is Code.FAILED:
        from rolloutgate.cli.wait import undoing

        failures = [each for each in finished.outcome.standings if each.code is Code.FAILED]
        undone = await undoing.undo_all(
            session, failures, serving, timeout, open_progress=open_progress, tail=tail, stderr=aside
        )
        undos = list(map(undoing.as_json, undone))
    if json:
        _print_json(finished, undos)
    elif as_markdown:
        from rolloutgate.cli.markdown import reports as markdown

        terminal.print_document(markdown.of_wait(finished, undone))
    if finished.outcome.problem:
        raise ReleaseError(finished.outcome.problem, finished.outcome.code)
    return finished.outcome.code


def _print_json(finished: FinishedWait, undos: Sequence[object]) -> None:
    outcome, reports = finished.outcome, finished.reports
    terminal.print_json(
        {
            "outcome": OUTCOME_NAMES[outcome.code],
            "exitCode": int(outcome.code),
            "message": outcome.problem or reports[0].message,
            "seconds": round(finished.seconds, 1),
            "gates": reports,
            "explanations": finished.explanations,
            **({"undo": undos} if undos else {}),
        }
    )


def _print_text(finished: FinishedWait, *, stderr: bool) -> None:
    outcome, seconds, explanations = finished
    for explanation in explanations:
        terminal.say(stderr=stderr)
        tree.print_tree(explanation, stderr=stderr)
    if explanations:
        terminal.say(stderr=stderr)
    if outcome.problem:
        return
    timed_out = outcome.code is Code.UNFINISHED
    for report in (each.report for each in outcome.standings if each.code is (None if timed_out else outcome.code)):
        word = Text("Timed out", "yellow") if timed_out else terminal.state_text(report.state)
        reason = f" ({report.reason})" if report.reason else ""
        lead = f"{heading(report)}: " if report.name else ""
        terminal.say(lead, word, f"{reason} after {layout.span(seconds)}. {report.message}", stderr=stderr)
