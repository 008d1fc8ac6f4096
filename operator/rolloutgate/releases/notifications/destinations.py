"""Which changes a destination is told of, and which of its settings go together."""

import re

from rolloutgate.api.config import Destination, DestinationType
from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.selectors import Selector, parse_selector
from rolloutgate.api.spec import COMMIT, REPOSITORY
from rolloutgate.api.status import StateChange
from rolloutgate.assess.outside_servers import SourceError

_VERDICTS = (State.PASSED, State.FAILED, State.DEGRADED)


class Subscription:
    """A destination's filters. Raises SourceError for settings that contradict each other."""

    def __init__(self, destination: Destination) -> None:
        _check_keys(destination)
        self.destination = destination
        self._states = destination.states or (tuple(State) if destination.type.is_for_commits else _VERDICTS)
        try:
            self._selector: Selector = parse_selector(destination.gate_selector)
        except ValueError as error:
            raise SourceError("gateSelector", str(error)) from None

    def wants(self, gate: Gate, change: StateChange) -> bool:
        for_commits = self.destination.type.is_for_commits
        if change.abandoned:
            subscribed = for_commits
        else:
            # Workloads that have left a commit's release must not make its status pending, which it would then stay.
            subscribed = change.state in self._states and not (for_commits and change.reason is Reason.RELEASE_CHANGED)
        return subscribed and self._selector.matches(gate.labels) and self.allows(gate.namespace, change)

    def allows(self, namespace: str, change: StateChange) -> bool:
        """It is asked again before each delivery: the configuration may have changed, or the status been forged."""
        namespaces = self.destination.namespaces
        if namespaces is not None and namespace not in namespaces:
            return False
        if not self.destination.type.is_for_commits:
            return True
        return bool(re.match(COMMIT, change.commit)) and self.lists(change.repository)

    def lists(self, repository: str) -> bool:
        """Both services ignore the case of a path."""
        path, listed = repository.lower(), map(str.lower, self.destination.repositories or ())
        return bool(re.match(REPOSITORY, path)) and any(
            path.startswith(each[:-1]) if each.endswith("/*") else path == each for each in listed
        )


def _check_keys(destination: Destination) -> None:
    kind = destination.type
    if destination.url and destination.url_file:
        raise SourceError("url", "it cannot go with urlFile. Keep one")
    if destination.signing_key_file and kind is not DestinationType.WEBHOOK:
        raise SourceError("signingKeyFile", "only a webhook is signed")
    if kind.is_for_commits:
        _check_commit_keys(destination)
    elif not destination.url and not destination.url_file:
        raise SourceError("url", "it is missing. Set url or urlFile")
    elif destination.repositories:
        raise SourceError("repositories", "it is only for the types github and gitlab")
    elif destination.token_file and kind is DestinationType.SLACK:
        raise SourceError("tokenFile", "a Slack webhook has its secret in its URL. Use urlFile")


def _check_commit_keys(destination: Destination) -> None:
    if not destination.repositories:
        raise SourceError("repositories", "it is missing. List those that may get a status, such as owner/name")
    if not destination.namespaces:
        raise SourceError("namespaces", "it is missing. List those whose gates may speak for the repositories")
    if not destination.token_file:
        raise SourceError("tokenFile", "it is missing")
    for index, each in enumerate(destination.repositories):
        if not re.match(REPOSITORY, each[:-1] + "any" if each.endswith("/*") else each):
            raise SourceError(f"repositories[{index}]", "give a path such as owner/name or owner/*, and not a URL")
