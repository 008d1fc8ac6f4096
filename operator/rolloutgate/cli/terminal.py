"""All output. Names, messages and logs are written by others, so nothing in them may act on the terminal."""

import errno
import json
import re
import sys
from collections.abc import Mapping
from typing import Any

import msgspec
from rich.console import Console
from rich.text import Text

from rolloutgate.api.reasons import State

STATE_STYLES: Mapping[str, str] = {
    State.PASSED: "green",
    State.PROGRESSING: "yellow",
    State.DEGRADED: "magenta",
    State.FAILED: "red",
}

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LINE_BREAK = re.compile(r"[\t\r\n]+")
# Controls, line separators, the marks that reorder text, and lone surrogates, which cannot be encoded.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class _Console(Console):
    """Rich's console, with an exit code of its own for a closed pipe."""

    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which means a failed rollout.
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "the output is closed")


def console(*, stderr: bool = False) -> Console:
    """Reads no markup or emoji codes, and honours NO_COLOR. Pass foreign strings through `text` first."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(value: str) -> str:
    """One line, with colour codes dropped and every other control character spelled out."""
    line = _LINE_BREAK.sub(" ", _COLOUR.sub("", value))
    return _ACTIVE.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def text(value: str, style: str = "") -> Text:
    return Text(plain(value), style)


def state_text(state: str) -> Text:
    return text(state, STATE_STYLES.get(state, ""))


def say(*parts: str | Text, stderr: bool = False) -> None:
    """One line, left for the terminal to wrap, so that it stays whole in a log."""
    line = Text.assemble(*(plain(part) if isinstance(part, str) else part for part in parts))
    console(stderr=stderr).print(line, soft_wrap=True)


def warn(message: str) -> None:
    say(text("warning: ", "yellow"), message, stderr=True)


def error(message: str) -> None:
    say(text("error: ", "red"), message, stderr=True)


def print_json(value: Any) -> None:
    """Takes structs, enums and times too. The output is ASCII, so control characters stay escaped."""
    print_document(json.dumps(msgspec.to_builtins(value), indent=2) + "\n")


def print_document(document: str, *, stderr: bool = False) -> None:
    """For other programs to read: UTF-8 whatever the locale, with no wrapping or colour."""
    stream = sys.stderr if stderr else sys.stdout
    if stream is None:
        return
    stream.flush()
    stream.buffer.write(document.encode())
    stream.buffer.flush()
