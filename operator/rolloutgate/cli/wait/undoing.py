"""Runs `--undo-on-failure` after a wait, and prints how it went. Only a wait with something to undo imports this."""

from collections.abc import Callable, Sequence
from functools import partial

from rolloutgate.cli import terminal
from rolloutgate.cli.explain import tree
from rolloutgate.cli.undo import report as undo_report
from rolloutgate.cli.wait.display import ProgressDisplay
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import on_failure
from rolloutgate.releases.undo.on_failure import Result, UndoReport
from rolloutgate.releases.wait.observation import Observation
from rolloutgate.releases.wait.serving import ServingRevisions


async def undo_all(
    session: Session,
    failures: Sequence[Observation],
    serving: ServingRevisions,
    timeout: float | None,
    *,
    open_progress: Callable[[], ProgressDisplay],
    tail: int,
    stderr: bool,
) -> list[UndoReport]:
    announce = partial(undo_report.print_plan_of_wait, stderr=stderr)
    # Every release goes back before any is waited for.
    begun = [await on_failure.undo(session, each, serving, announce) for each in failures]
    undone = []
    for failure, report in zip(failures, begun, strict=True):
        undone.append(
            await on_failure.confirm(session, failure, report, timeout, open_progress=open_progress, tail=tail)
        )
        _print(undone[-1], stderr=stderr)
    return undone


def as_json(report: UndoReport) -> dict[str, object]:
    return {
        "namespace": report.namespace,
        "gate": report.gate,
        "result": report.result,
        "message": report.message,
        **undo_report.as_json(report.plan, report.done),
        "explanations": report.explanations,
    }


def _print(report: UndoReport, *, stderr: bool) -> None:
    for explanation in report.explanations:
        terminal.say(stderr=stderr)
        tree.print_tree(explanation, stderr=stderr)
    terminal.say(stderr=stderr)
    message = terminal.text(report.message, "green" if report.result is Result.HEALTHY else "red")
    terminal.say(f"{report.gate}: " if report.gate else "", message, stderr=stderr)
