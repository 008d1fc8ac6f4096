"""Markdown that nothing can break out of.

Whatever others have written goes in a code span or a code block. GitHub and GitLab read no markup, link, mention or
reference there. Escaping would not do: both make a link of a bare address, and a mention of `@name`.
"""

import re
from collections.abc import Iterable, Sequence

from rolloutgate.cli import terminal

# GitHub refuses a comment of more than 65,536 characters. The rest is left for whoever adds a line.
MAX_BYTES = 60_000
_LONGEST_LINE = 2000
_CUT = "The rest is left out, to fit in a comment."


def code(words: str) -> str:
    """A span, on one line. It must not begin a line, where three backticks would open a block."""
    line = _line(words).strip()
    if not line:
        return ""
    ticks = "`" * (_longest_run(line) + 1)
    return f"{ticks} {line} {ticks}" if len(ticks) > 1 else f"`{line}`"


def block(lines: Iterable[str]) -> str:
    """Each line has a mark in front, so that none is a fence, a GitLab quick action or a CI runner's command."""
    body = "\n".join(f"| {_line(each.expandtabs(4))}".rstrip() for each in lines)
    fence = "`" * max(_longest_run(body) + 1, 3)
    return f"{fence}text\n{body}\n{fence}"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown. A bar ends a cell even in a code span, and not all renderers honour an escaped one."""
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\N{BROKEN BAR}") for cell in line) + " |" for line in lines)


def document(blocks: Iterable[str]) -> str:
    """It is cut only between blocks, so none is left open."""
    kept, room = [], MAX_BYTES - len(_CUT) - 1
    for each in filter(None, blocks):
        if (room := room - len(each.encode()) - 2) < 0:
            kept.append(_CUT)
            break
        kept.append(each)
    return "\n\n".join(kept) + "\n"


def _line(words: str) -> str:
    line = terminal.plain(words)
    return line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…"


def _longest_run(words: str) -> int:
    return max(map(len, re.findall("`+", words)), default=0)
