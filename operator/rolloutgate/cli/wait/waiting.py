"""Runs a wait with its progress on the terminal, and prints how it ended."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from rolloutgate.cli import layout, terminal
from rolloutgate.cli.explain import tree
from rolloutgate.cli.markdown import reports as markdown
from rolloutgate.cli.undo import report as undo_report
from rolloutgate.cli.wait.display import ProgressDisplay, heading
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import on_failure
from rolloutgate.releases.undo.on_failure import Result, UndoReport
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
    undone = []
    if undo and finished.outcome.code is Code.FAILED:
        failures = [each for each in finished.outcome.standings if each.code is Code.FAILED]
        announce = partial(undo_report.print_plan_of_wait, stderr=aside)
        # Every release goes back before any is waited for.
        begun = [await on_failure.undo(session, each, serving, announce) for each in failures]
        for failure, report in zip(failures, begun, strict=True):
            undone.append(
                await on_failure.confirm(session, failure, report, timeout, open_progress=open_progress, tail=tail)
            )
            _print_undo(undone[-1], stderr=aside)
    if json:
        _print_json(finished, undone)
    elif as_markdown:
        terminal.print_document(markdown.of_wait(finished, undone))
    if finished.outcome.problem:
        raise ReleaseError(finished.outcome.problem, finished.outcome.code)
    return finished.outcome.code


def _print_json(finished: FinishedWait, undone: Sequence[UndoReport]) -> None:
    outcome, reports = finished.outcome, finished.reports
    undos = [
        {
            "namespace": each.namespace,
            "gate": each.gate,
            "result": each.result,
            "message": each.message,
            **undo_report.as_json(each.plan, each.done),
            "explanations": each.explanations,
        }
        for each in undone
    ]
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


def _print_undo(report: UndoReport, *, stderr: bool) -> None:
    for explanation in report.explanations:
        terminal.say(stderr=stderr)
        tree.print_tree(explanation, stderr=stderr)
    terminal.say(stderr=stderr)
    message = terminal.text(report.message, "green" if report.result is Result.HEALTHY else "red")
    terminal.say(f"{report.gate}: " if report.gate else "", message, stderr=stderr)
