"""Commit statuses, on GitHub and on GitLab."""

import re
from urllib.parse import quote

from rolloutgate.api import messages
from rolloutgate.api.gate import digest
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.status import StateChange
from rolloutgate.api.text import clip
from rolloutgate.releases.notifications.message import Notice, Request

GITLAB_API = "/api/v4"
_GITHUB_DESCRIPTION, _GITLAB_DESCRIPTION, _LONGEST_NAME = 140, 255, 255
# GitHub is reported to refuse characters that take four bytes, such as most emoji.
_FOUR_BYTES = re.compile("[\U00010000-\U0010ffff]")


def github(notice: Notice) -> Request:
    change = notice.change
    body = {
        "state": _state(change, success="success", failure="failure", otherwise="pending"),
        "context": _name(notice),
        "description": _description(change, _GITHUB_DESCRIPTION),
    }
    headers = {"Content-Type": "application/json", "Accept": "application/vnd.github+json"}
    return Request(body, headers, f"/repos/{quote(change.repository)}/statuses/{quote(change.commit, safe='')}")


def gitlab(notice: Notice) -> Request:
    change = notice.change
    body = {
        "state": _state(change, success="success", failure="failed", otherwise="running"),
        "name": _name(notice),
        "description": _description(change, _GITLAB_DESCRIPTION),
    }
    path = f"{GITLAB_API}/projects/{quote(change.repository, safe='')}/statuses/{quote(change.commit, safe='')}"
    return Request(body, {"Content-Type": "application/json"}, path)


def _state(change: StateChange, *, success: str, failure: str, otherwise: str) -> str:
    if change.abandoned or change.state in (State.FAILED, State.DEGRADED):
        return failure
    return success if change.state is State.PASSED and not change.unproven else otherwise


def _name(notice: Notice) -> str:
    """Each gate has one of its own, so that none overwrites another's status."""
    name = "/".join(filter(None, ("rolloutgate", notice.cluster, notice.namespace, notice.gate)))
    plain = _FOUR_BYTES.sub("?", name)
    return name if plain == name and len(name) <= _LONGEST_NAME else f"{plain[: _LONGEST_NAME - 13]}-{digest(name)}"


def _description(change: StateChange, length: int) -> str:
    if change.abandoned:
        return "The release was rolled back before it had a verdict"
    if change.unproven and change.state in (State.PASSED, State.PROGRESSING):
        return "This cannot succeed: a workload of the gate has no expect, so a pass may be an earlier commit's"
    reason = "" if change.reason is Reason.ROLLOUT_COMPLETE else f" ({change.reason})"
    return clip(_FOUR_BYTES.sub("?", f"{change.state}{reason}: {messages.without_see_explain(change.message)}"), length)
