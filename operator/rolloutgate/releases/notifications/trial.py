"""`rolloutgate notify-test`: one message about a gate that does not exist."""

import uuid
from contextlib import aclosing
from datetime import UTC, datetime

from rolloutgate.api.config import Config, Destination
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.status import StateChange
from rolloutgate.api.text import clip
from rolloutgate.assess.outside_servers import SourceError
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.notifications.answers import Result
from rolloutgate.releases.notifications.destinations import Subscription
from rolloutgate.releases.notifications.message import Notice
from rolloutgate.releases.notifications.sender import Sender

_NAME = "notify-test"
_MESSAGE = "This is a test from rolloutgate notify-test. No gate has changed."


def choose(config: Config, name: str | None) -> Destination:
    """With no name, the only one."""
    by_name = {each.name: each for each in config.notifications}
    if not by_name:
        raise ReleaseError("the configuration has no notifications")
    if name in by_name or (name is None and len(by_name) == 1):
        return by_name[name] if name else config.notifications[0]
    wrong = f"there is no destination named {clip(name, 80)}" if name else "name a destination"
    raise ReleaseError(f"{wrong}. The configuration has: {', '.join(by_name)}")


async def send_test(cluster: str, destination: Destination, repository: str | None, commit: str | None) -> None:
    """Raises ReleaseError unless the destination takes it."""
    repository = _repository(destination, repository, commit)
    # No receiver should take it for a verdict. But a commit must not be left pending.
    state, reason = (State.PASSED, Reason.ROLLOUT_COMPLETE) if commit else (State.PROGRESSING, Reason.ROLLING_OUT)
    now = datetime.now(UTC).replace(microsecond=0)
    change = StateChange(
        str(uuid.uuid4()), now, (), 0, state, reason, _MESSAGE, repository=repository, commit=commit or ""
    )
    async with aclosing(Sender(destination)) as sender:
        try:
            sender.check_files()
        except SourceError as error:
            raise ReleaseError(f"destination {destination.name} cannot use its {error}") from None
        answer = await sender.send([Notice(cluster, _NAME, _NAME, change)])
    if answer.result is not Result.DELIVERED:
        code = Code.UNREACHABLE if answer.result is Result.UNREACHABLE else Code.FAILED
        raise ReleaseError(f"destination {destination.name} {answer.why}", code)


def _repository(destination: Destination, repository: str | None, commit: str | None) -> str:
    if not destination.type.is_for_commits:
        if repository or commit:
            raise ReleaseError("--repository and --commit are for the types github and gitlab")
        return ""
    listed = destination.repositories or ()
    repository = repository or (listed[0] if len(listed) == 1 and not listed[0].endswith("*") else "")
    if not commit or not repository:
        raise ReleaseError(f"destination {destination.name} posts on a commit. Name one with --repository and --commit")
    if not Subscription(destination).lists(repository):
        raise ReleaseError(f"destination {destination.name} does not list {repository} in its repositories")
    return repository
