"""What `history` prints."""

from collections.abc import Iterator

from rich.text import Text

from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.text import clip
from rolloutgate.cli import layout, samples, terminal
from rolloutgate.releases.files import yaml_documents
from rolloutgate.releases.history import AttemptCheck, HistoryReport, RevisionReport, WorkloadReport


def print_tables(history: HistoryReport) -> None:
    sections = [list(_workload(each, history)) for each in history.workloads]
    if history.name:
        headings = ("ATTEMPT", "RELEASE", "OUTCOME", "REASON", "TOOK", "AGE")
        sections.insert(0, [terminal.text(f"Gate {history.name}", "bold"), *layout.table(headings, _attempts(history))])
    layout.print_lines([line for section in sections for line in (Text(), *section)][1:])


def print_templates(history: HistoryReport) -> None:
    lines = []
    for workload in history.workloads:
        for each in workload.revisions:
            facts = filter(
                None, (f"revision {each.number} ({each.hash})", _marks(each), f"{layout.age(each.created)} old")
            )
            lines += [Text(), terminal.text(f"{_title(workload, history)}, {', '.join(facts)}", "bold")]
            if each.change_cause:
                lines.append(terminal.text(f"Change cause: {each.change_cause}"))
            lines += map(terminal.text, yaml_documents.dump([each.template or {}]).splitlines())
    layout.print_lines(lines[1:])


def _title(workload: WorkloadReport, history: HistoryReport) -> str:
    elsewhere = "" if workload.namespace == history.namespace else f" in {workload.namespace}"
    return f"{workload.kind}/{workload.name}{elsewhere}"


def _attempts(history: HistoryReport) -> Iterator[layout.Row]:
    for each in history.attempts:
        took, outcome = layout.span(each.duration_seconds), terminal.state_text(each.outcome)
        yield str(each.number), each.release, outcome, each.reason, took, layout.age(each.start_time)
        if each.reason != Reason.ROLLOUT_COMPLETE:
            yield each.message
        if words := _aftermath(each.rolled_back, each.recovery_seconds):
            yield words
        for check in each.checks:
            # The message of an attempt that a check has failed already holds its value and its bound.
            if not (check.reason is Reason.CHECK_FAILED and each.message.startswith(f"{samples.title(check.name)}: ")):
                yield _check(check)


def _aftermath(rolled_back: bool, recovery_seconds: int | None) -> str:
    recovered = "" if recovery_seconds is None else f"Healthy again after {layout.span(recovery_seconds)}."
    return f"Rolled back. {recovered}".strip() if rolled_back else recovered


def _check(check: AttemptCheck) -> str:
    lead = f"{samples.title(check.name)}: {State.PASSED if check.reason is Reason.ROLLOUT_COMPLETE else check.reason}"
    if not check.good and not check.bad:
        return f"{lead}, with no sample."
    tally = f"{check.good} good in a row, {check.bad} bad in all"
    return f"{lead}. Last sample: {samples.against_bound(check.last_value, check.bound)} ({tally})."


def _workload(workload: WorkloadReport, history: HistoryReport) -> Iterator[Text]:
    yield terminal.text(_title(workload, history), "bold")
    if workload.error:
        yield terminal.text(f"No revisions: {workload.error}")
        return
    yield from layout.table(("REVISION", "HASH", "STATUS", "AGE", "IMAGES"), _revisions(workload))
    if workload.last_passed_revision and not any(each.last_passed for each in workload.revisions):
        yield terminal.text(f"The revision that last passed, {workload.last_passed_revision}, is no longer kept.")


def _revisions(workload: WorkloadReport) -> Iterator[layout.Row]:
    for each in workload.revisions:
        first, *others = each.images.values() or [""]
        marks = Text(_marks(each), "green" if each.last_passed else "")
        yield str(each.number), each.hash, marks, layout.age(each.created), first
        yield from (("", "", "", "", image) for image in others)
        if each.change_cause:
            yield f"Change cause: {clip(each.change_cause)}"


def _marks(revision: RevisionReport) -> str:
    marks = {"current": revision.current, "last passed": revision.last_passed, "passed before": revision.passed_before}
    return ", ".join(word for word, true in marks.items() if true)
