"""Prints checks' queries as they were sent: outside the tree and past Rich, so that they can be pasted."""

from collections.abc import Sequence
from datetime import UTC

from rolloutgate.api.reasons import Reason, State
from rolloutgate.cli import layout, terminal
from rolloutgate.releases.gate_checks import CheckReport


def print_queries(checks: Sequence[CheckReport], *, stderr: bool = False) -> None:
    """Those of the checks that have failed or, with none, of those that have not plainly passed, or else all."""
    failed = [each for each in checks if each.state is State.FAILED]
    for check in failed or [each for each in checks if each.reason is not Reason.ROLLOUT_COMPLETE] or checks:
        if check.query:
            terminal.say(stderr=stderr)
            terminal.say(terminal.text(f"Query of check {check.name}, {_how_sent(check)}:", "bold"), stderr=stderr)
            terminal.print_document(layout.for_pasting(check.query) + "\n", stderr=stderr)
        elif check.query_too_long:
            terminal.say(stderr=stderr)
            terminal.say(
                f"The query of check {check.name}, {_how_sent(check)}, was too long to store. "
                "Take it from the check, and fill in its variables.",
                stderr=stderr,
            )


def _how_sent(check: CheckReport) -> str:
    source = f" to source {check.source}" if check.source else ""
    if check.query_time is None:
        return f"as last sent{source}"
    moment = check.query_time.astimezone(UTC).isoformat(timespec="milliseconds").removesuffix("+00:00")
    return f"as sent{source} at {moment}Z"
