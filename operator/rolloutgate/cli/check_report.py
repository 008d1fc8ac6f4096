"""What `check` prints."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from rolloutgate.api.reasons import Reason, State
from rolloutgate.cli import terminal
from rolloutgate.judge.status import summary
from rolloutgate.releases.check import CheckedObject
from rolloutgate.releases.reports import is_plain_pass

_INDENT = max(map(len, State)) + 2


def print_json(results: Sequence[CheckedObject]) -> None:
    terminal.print_json(
        [
            {"kind": key.kind.name, "namespace": key.namespace, "name": key.name, **assessment.verdict._asdict()}
            for key, assessment, _ in results
        ]
    )


def print_text(results: Sequence[CheckedObject]) -> None:
    console = terminal.console()
    # A log keeps each message on one line, for grep.
    width = max(console.width - _INDENT, 20) if console.is_terminal else None
    several = len({each.key.namespace for each in results} - {""}) > 1
    for result in results:
        console.print(Text("\n").join(_lines(result, several, width)), soft_wrap=True)
    counts = Counter(each.assessment.verdict.state for each in results)
    terminal.say()
    terminal.say(", ".join(f"{count} {state.lower()}" for state, count in counts.items()))


def _lines(result: CheckedObject, with_namespace: bool, width: int | None) -> Iterator[Text]:
    key, (verdict, rows), is_gate = result
    title = f"{key.kind.name}/{key.name}" + (f" in {key.namespace}" if with_namespace and key.namespace else "")
    heading = Text.assemble(terminal.state_text(verdict.state), " " * (_INDENT - len(verdict.state)))
    heading.append(terminal.text(title, "bold"))
    complete = verdict.reason is Reason.ROLLOUT_COMPLETE
    yield heading if complete else heading.append(f" ({verdict.reason})")
    notable = sorted((row for row in rows if not is_plain_pass(row)), key=summary.rank, reverse=True)
    if complete and not notable:
        return
    named = [f"{summary.title(row, key.namespace)}: {row.message}" if is_gate else row.message for row in notable]
    for message in map(terminal.plain, named or [verdict.message]):
        for line in textwrap.wrap(message, width, break_on_hyphens=False) if width else [message]:
            yield Text(" " * _INDENT + line)
