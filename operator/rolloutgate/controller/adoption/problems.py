"""Tells people, once, what keeps a release from having the gate that it should: a log line, an Event and a gauge."""

import logging
import time
from collections.abc import Callable, Iterable

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATE, Key
from rolloutgate.controller.gates.events import EventRecorder
from rolloutgate.judge.objects.records import Record
from rolloutgate.kube.sink import Name
from rolloutgate.releases.adoption.plan import Problem

WRITE_FAILED = "WriteFailed"
# The only one that still lets the release be judged.
INVALID_ANNOTATION = "InvalidAnnotation"
_SHORTEST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1, 60

logger = logging.getLogger(__name__)


class Problems:
    """At most one for each release."""

    def __init__(self, recorder: EventRecorder, changed: Callable[[Name], None]) -> None:
        self._recorder, self._changed = recorder, changed
        # Each with the monotonic time since which it has had that reason.
        self._found: dict[Name, tuple[Problem, float]] = {}

    def report(self, name: Name, gate: Gate | None, members: Iterable[Record], problem: Problem) -> None:
        """The Event is about the gate or, with none, about a member."""
        known, since = self._found.get(name, (None, 0.0))
        # A refusal may name a request's id, or a quota's present use, and so differ each time.
        if known and known.reason == problem.reason and (known == problem or problem.reason == WRITE_FAILED):
            self._found[name] = problem, since
            return
        self._found[name] = problem, time.monotonic()
        logger.warning("%s/%s: %s", *name, problem.message, extra={"namespace": name[0], "gate": name[1]})
        if gate:
            self._recorder.warn_about(Key(GATE, *name), gate.uid, *problem)
        elif meta := min((each.meta for each in members), key=lambda each: each.key, default=None):
            self._recorder.warn_about(meta.key, meta.uid, *problem)
        self._changed(name)

    def clear(self, name: Name) -> None:
        if self._found.pop(name, None):
            self._changed(name)

    def blocking(self, name: Name) -> Problem | None:
        problem = self._found[name][0] if name in self._found else None
        return problem if problem and problem.reason != INVALID_ANNOTATION else None

    def seconds_to_retry(self, name: Name) -> float:
        """As long again as the problem has lasted, so that the tries thin out."""
        return min(max(time.monotonic() - self._found[name][1], _SHORTEST_RETRY_SECONDS), _LONGEST_RETRY_SECONDS)

    def names(self) -> Iterable[Name]:
        return self._found.keys()

    def blocked(self) -> dict[Name, str]:
        """The reason for each release that has no gate, or one that is out of date."""
        return {name: problem.reason for name in self._found if (problem := self.blocking(name))}
