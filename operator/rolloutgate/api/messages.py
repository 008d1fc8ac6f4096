"""The sentences of a status that carry a fact of their own, and the one place that reads them back.

A stored status has no field for these facts, and the process that reads it may be of another version than the one that
wrote it. So this wording is part of the stored format. Give a new fact a field instead.
"""

import re
from typing import NamedTuple

from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip

_OWN_DEADLINE = "it exceeded its own progressDeadlineSeconds"
_SCALED_TO_ZERO = "it was scaled to zero while failing"
_NO_POD = "matches no pod"
_SEE_EXPLAIN = " See: rolloutgate explain"
_ABOUT_TARGET = re.compile(r"spec\.targets\[(?P<index>\d+)\]: ")
_MISSED_DEADLINE = re.compile(
    rf"(?:{_SCALED_TO_ZERO}: )*(?:{_OWN_DEADLINE}|not done within \d+s|no progress for \d+s) \((?P<reason>\w+)\)"
)


class MessageFacts(NamedTuple):
    """What a target's message says that the other fields of its row do not."""

    # It missed a deadline, and this was its reason until then.
    waiting_reason: Reason | None = None
    # That deadline was the workload's, not the gate's.
    own_deadline: bool = False
    scaled_to_zero: bool = False
    # It is a Service whose selector matches no pod.
    selects_no_pod: bool = False


def facts_of(message: str) -> MessageFacts:
    missed = _MISSED_DEADLINE.match(message)
    return MessageFacts(
        waiting_reason=Reason(missed["reason"]) if missed else None,
        own_deadline=message.startswith(_OWN_DEADLINE),
        scaled_to_zero=message.startswith(_SCALED_TO_ZERO),
        selects_no_pod=message.endswith(_NO_POD),
    )


def missed_own_deadline(reason: Reason, message: str) -> str:
    return f"{_OWN_DEADLINE} ({reason}): {message}"


def missed_deadline(seconds: int | None, reason: Reason, message: str) -> str:
    return f"not done within {seconds}s ({reason}): {message}"


def missed_progress_deadline(seconds: int, reason: Reason, message: str) -> str:
    return f"no progress for {seconds}s ({reason}): {message}"


def scaled_to_zero(message: str) -> str:
    return f"{_SCALED_TO_ZERO}: {message}"


def selects_no_pod(selector: str) -> str:
    """It must end the message."""
    return f"its selector {clip(selector, 200)} {_NO_POD}"


def see_explain(gate_name: str, namespace: str) -> str:
    """Ends a gate's message, for those who read the status through other tools."""
    return f"{_SEE_EXPLAIN} {clip(gate_name, 253)} -n {clip(namespace, 63)}"


def without_see_explain(message: str) -> str:
    return message.partition(_SEE_EXPLAIN)[0]


def invalid_target(index: int, why: str) -> str:
    """The message of an InvalidSpec for which one target is at fault."""
    return f"spec.targets[{index}]: {why}"


def split_invalid_target(message: str) -> tuple[int | None, str]:
    """That target's index, or None, and the rest of the message."""
    found = _ABOUT_TARGET.match(message)
    return (int(found["index"]), message[found.end() :]) if found else (None, message)
