"""Messages for people, in Slack and in Teams. Nothing that a gate holds can mention anyone, or become a link."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api import messages
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.text import clip, plural
from rolloutgate.releases.notifications.message import Notice, Request

_JSON = {"Content-Type": "application/json; charset=utf-8"}
_MARKS = {State.PASSED: "✅", State.PROGRESSING: "⏳", State.DEGRADED: "⚠️", State.FAILED: "❌"}
_TEAMS_COLOURS = {State.PASSED: "good", State.DEGRADED: "warning", State.FAILED: "attention"}
_MOST_GATES = 20
# Slack takes 3,000 characters in a section, and is reported to take 13,000 in a message.
_LONGEST_ALONE, _LONGEST_IN_SUMMARY = 2900, 400
# Where a mention, an address, a Markdown link or an Adaptive Card's function would begin.
_ACTIVE = re.compile(r"(?<=[@<])|(?<=:)(?=//)|(?<=\])(?=\()|(?<=\{)(?=\{)|(?<=www)(?=\.)", re.IGNORECASE)
_SLACK_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "`": "'"})


class _Words(NamedTuple):
    """What either service shows."""

    state: State
    # It holds no text but the names of a gate and its namespace, since a phone shows it as it is.
    title: str
    lines: list[str]
    command: str


def slack(notices: Sequence[Notice]) -> Request:
    """Only with `verbatim` does Slack leave addresses and names alone. Code spans keep out its other markup."""

    def section(text: str) -> object:
        return {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}

    words = _words(notices)
    longest = _LONGEST_ALONE if len(notices) == 1 else _LONGEST_IN_SUMMARY
    blocks = [
        section(f"{_MARKS.get(words.state, '')} *{words.title}*"),
        *(section(f"`{_for_slack(line, longest)}`") for line in words.lines),
        section(f"```{words.command}```"),
    ]
    quiet = {"parse": "none", "link_names": False, "unfurl_links": False, "unfurl_media": False}
    return Request({"text": words.title, "blocks": blocks, **quiet}, _JSON)


def teams(notices: Sequence[Notice]) -> Request:
    """A TextRun, unlike a TextBlock or a FactSet, is not read as Markdown."""

    def paragraph(text: str, **style: str) -> object:
        return {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": text, **style}]}

    words = _words(notices)
    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "msteams": {"width": "Full"},
        "body": [
            paragraph(words.title, weight="bolder", size="medium", color=_TEAMS_COLOURS.get(words.state, "default")),
            *(paragraph(_inert(line)) for line in words.lines),
            paragraph(words.command, fontType="monospace"),
        ],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": None, "content": card}
    return Request({"type": "message", "attachments": [attachment]}, _JSON)


def _words(notices: Sequence[Notice]) -> _Words:
    if len(notices) > 1:
        return _summary(notices)
    cluster, namespace, gate, change = notices[0]
    facts = {
        "Cluster": clip(cluster, 253),
        "Release": clip(change.release, 253),
        "Attempt": change.attempt,
        "Reason": "" if change.reason is Reason.ROLLOUT_COMPLETE else clip(change.reason, 64),
        "Was": change.previous_state,
    }
    lines = [
        " · ".join(f"{name}: {value}" for name, value in facts.items() if value),
        clip(messages.without_see_explain(change.message), 1024) + ".",
    ]
    title = f"Gate {namespace}/{gate} is {change.state}"
    return _Words(change.state, title, lines, f"rolloutgate explain {gate} -n {namespace}")


def _summary(notices: Sequence[Notice]) -> _Words:
    """Each gate's latest state, worst first. A gate that has got over a failure comes before one that had none."""
    latest = {(each.namespace, each.gate): each for each in notices}
    worst: dict[tuple[str, str], State] = {}
    for each in sorted(notices, key=lambda each: each.change.state.severity):
        worst[each.namespace, each.gate] = each.change.state
    names = sorted(latest, key=lambda name: (-latest[name].change.state.severity, -worst[name].severity))
    lines = [f"Cluster: {clip(notices[0].cluster, 120)}"] if notices[0].cluster else []
    lines += (_summary_line(latest[name], worst[name]) for name in names[:_MOST_GATES])
    if len(names) > _MOST_GATES:
        lines.append(f"And {len(names) - _MOST_GATES} more")
    counts = Counter(latest[name].change.state for name in names)
    title = f"{plural(len(names), 'gate')} changed: {', '.join(f'{n} {state}' for state, n in counts.items())}"
    first = latest[names[0]]
    return _Words(first.change.state, title, lines, f"rolloutgate explain {first.gate} -n {first.namespace}")


def _summary_line(notice: Notice, worst: State) -> str:
    change = notice.change
    release = f" {clip(change.release, 40)}" if change.release else ""
    earlier = f", after being {worst}" if worst is not change.state and worst is not State.PROGRESSING else ""
    gate = clip(f"{notice.namespace}/{notice.gate}", 120)
    return f"{gate}{release}: {change.state} ({clip(change.reason, 40)}){earlier}"


def _inert(line: str) -> str:
    """Neither service says all that it acts on, so a space of no width breaks up whatever might be."""
    return _ACTIVE.sub("\N{ZERO WIDTH SPACE}", line)


def _for_slack(line: str, longest: int) -> str:
    escaped = _inert(line).translate(_SLACK_ESCAPES)
    return escaped if len(escaped) <= longest else re.sub(r"&\w*$", "", escaped[: longest - 1]) + "…"
