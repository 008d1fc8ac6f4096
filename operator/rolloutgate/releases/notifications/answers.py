"""What a destination's answer means for the message that it was sent."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import NamedTuple

from rolloutgate.api.config import DestinationType
from rolloutgate.api.text import clip
from rolloutgate.assess.outside_servers import answered, without_secrets

# These are about the message, or say that the address is gone for good. A wrong token or URL can be corrected.
_FINAL = (400, 410, 413, 422)
_LONGEST_PAUSE_SECONDS = 3600
_GITHUB_PAUSE_SECONDS = 60
_HINTS = {
    401: "Check its token or URL",
    403: "Check the rights of its token",
    404: "Check its URL, and that its token can see the repository, if it has one",
}


class Result(Enum):
    """What became of one try."""

    DELIVERED = auto()
    # The same message may yet get through.
    REFUSED = auto()
    UNREACHABLE = auto()
    # It never will.
    REJECTED = auto()


class Answer(NamedTuple):
    """One try. Its text holds neither a credential nor the URL."""

    result: Result
    # Follows the destination's name.
    why: str = ""
    # For how many seconds the destination has asked to be sent nothing.
    pause: float = 0


def read_answer(
    kind: DestinationType, status: int, headers: Mapping[str, str], text: str, secrets: Collection[str], now: datetime
) -> Answer:
    if 200 <= status < 300:
        # The older connectors of Teams report an error in the body alone.
        _, failed, code = text.partition("Microsoft Teams endpoint returned HTTP error ")
        if not (kind is DestinationType.TEAMS and failed and code[:3].isdecimal()):
            return Answer(Result.DELIVERED)
        status = int(code[:3])
    if kind is DestinationType.GITLAB and status == 400 and "Cannot transition status" in text:
        return Answer(Result.DELIVERED)  # The commit has this status already.
    why = answered(status)
    if 300 <= status < 400:
        return Answer(Result.REFUSED, f"{why}, and redirects are not followed. Check its URL, or the repository's name")
    # Any server may be a webhook, and many repeat the request in an error page.
    if kind is not DestinationType.WEBHOOK and not text.lstrip().startswith("<") and text.strip():
        why += f": {clip(without_secrets(secrets, text), 200)}"
    pause = _retry_after(headers.get("Retry-After", ""), now)
    if kind is DestinationType.GITHUB and status in (403, 429):
        pause = pause or _github_pause(status, headers, text, now)
    if status in _HINTS and not pause:
        why += f". {_HINTS[status]}"
    result = Result.REJECTED if status in _FINAL else Result.REFUSED
    return Answer(result, why, min(max(pause, 0), _LONGEST_PAUSE_SECONDS))


def _retry_after(value: str, now: datetime) -> float:
    """It is a number of seconds, or a date."""
    with suppress(ValueError, OverflowError):
        if value.strip().isdecimal():
            return float(value)
        moment = parsedate_to_datetime(value)
        return (moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds()
    return 0


def _github_pause(status: int, headers: Mapping[str, str], text: str, now: datetime) -> float:
    reset = headers.get("X-RateLimit-Reset", "")
    if headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(float(reset) - now.timestamp(), 1)
    return _GITHUB_PAUSE_SECONDS if status == 429 or "rate limit" in text.lower() else 0
