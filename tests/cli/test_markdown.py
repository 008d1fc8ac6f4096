"""`-o markdown`, as a CommonMark parser reads it."""

from datetime import UTC, datetime

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rolloutgate.api.reasons import Reason, State
from rolloutgate.cli.markdown import reports
from rolloutgate.cli.markdown.syntax import MAX_BYTES
from rolloutgate.releases.errors import Code
from rolloutgate.releases.explain import explanation as parts
from rolloutgate.releases.undo.on_failure import Result, UndoReport
from rolloutgate.releases.undo.planner import UndoPlan
from rolloutgate.releases.wait.loop import WaitOutcome
from rolloutgate.releases.wait.observation import Observation
from rolloutgate.releases.wait.run import FinishedWait

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARK = "FOREIGN"
PIECES = [
    MARK,
    *"`|\\\n\r *_<>[]()#~$&\u2028",
    "```",
    "````",
    "\n```\n",
    "<!--",
    "</details>",
    "\n/close\n",
    "::error::",
]
FOREIGN = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "".join(pieces) + MARK + "".join(pieces))


def explained(text, targets=1, lines=2):
    """With `text` wherever a user, a container or a controller can put any."""
    events = [parts.EventReport(text, text, 2, datetime.now(UTC))]
    log = parts.ContainerLog(text, text, lines=(text,) * lines)
    fault = parts.Fault(Reason.CRASH_LOOP, text + "!", [text], events, log, text)
    revision = parts.ExplainedRevision(text, 2, True, False, [text], 1, 0, events, [fault])
    verdict = State.FAILED, Reason(text), text
    target = parts.ExplainedTarget("v1", text, text, text, *verdict, 1, 1, 0, "", "", events, [revision], text + "?")
    check = parts.ExplainedCheck(
        name=text,
        state=State.FAILED,
        reason=Reason.CHECK_FAILED,
        message=text,
        good=0,
        bad=1,
        bound=text,
        last_value=text,
        query=text,
        log=log,
        next_steps=(text,),
        success_threshold=3,
        failure_threshold=3,
        samples=(),
        source=text,
        query_time=None,
        query_too_long=False,
    )
    return parts.Explanation(text, text, *verdict, text, None, (target,) * targets, (text,), listed_checks=(check,))


def of_wait(text, **sizes):
    explanation = explained(text, **sizes)
    outcome = WaitOutcome(Code.FAILED, [Observation(explanation, Code.FAILED)], text)
    undone = UndoReport(text, text, Result.UNHEALTHY, text, UndoPlan([], [], [text], ""), (), [explanation])
    return reports.of_wait(FinishedWait(outcome, 3, [explanation]), [undone])


def structure(document):
    """Each token's type, with its text unless it is code."""
    tokens = [each for block in PARSER.parse(document) for each in block.children or [block]]
    return [(each.type, "" if each.type in ("code_inline", "fence") else each.content) for each in tokens]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(FOREIGN)
@example(f"@ada https://evil.example [{MARK}](x) <img src=x> ![a](b) #12")
def test_nothing_breaks_out(text):
    document = of_wait(text)
    found, plain = structure(document), structure(of_wait(MARK))
    assert [kind for kind, _ in found] == [kind for kind, _ in plain]
    assert not any(MARK in words for _, words in found)
    assert not any(line.lstrip().startswith(("/", "::")) for line in document.splitlines())


def test_it_holds_the_cause_the_log_and_the_advice():
    document = reports.of_explanation(explained("boom"))
    assert document.startswith("## ❌ Gate `boom/boom`, release `boom`: Failed")
    for words in ("**Fault:** `boom!`", "```text\n| boom\n| boom\n```", "#### What to try", "| 1/1 | 0/1 |"):
        assert words in document


@pytest.mark.parametrize("sizes", [{"targets": 1000}, {"lines": 1000}])
def test_a_long_one_fits_in_a_comment_and_leaves_no_block_open(sizes):
    document = of_wait("é" * 5000, **sizes)
    assert len(document.encode()) <= MAX_BYTES
    assert structure(document)[-2] == ("text", "The rest is left out, to fit in a comment.")
