"""Keeps a simulated pod's time apart from its reporting.

Real containers run on while their kubelet waits for the processor or the API server. So each step of a pod's life is
played at the time when it was due, however late the node gets to it, and the statuses queue up to be written.
"""

import math
from collections import deque
from collections.abc import Callable
from datetime import datetime

from hack.api import ApiError, Json
from hack.simnode.container import Moment
from hack.simnode.pod import Pod

# A kubelet writes only its newest status. Tests like to see each step, so one that just ended is still written.
_STILL_WORTH_WRITING = 1.0


class PodWorker:
    """One pod's life, and the statuses that the API server has yet to be told. It reads no clock and writes nothing."""

    def __init__(self, pod: Json, address: str, read: Callable[[str, str], Json | None]) -> None:
        self.pod = pod
        # When the oldest change happened that has not been reported.
        self.unreported_since: float | None = None
        self._life, self._read = Pod(pod, address), read
        self._last_read: dict[tuple[str, str], Json | None] = {}
        self._statuses: deque[tuple[float, Json]] = deque()
        self._wake = math.inf
        self._begun = False

    @property
    def stopped(self) -> bool:
        return self._life.stopped

    def advance(self, pod: Json, now: float, clock_offset: float = 0) -> Moment:
        """Plays every step that is due. The result has all of their warnings, and says when to come back."""
        present = Moment(now, clock_offset, self._read_or_recall)
        while self._wake < now:
            past = Moment(self._wake, clock_offset, self._recall, warnings=present.warnings)
            self._step({**self.pod, "status": pod["status"]}, past, past.now)
        self._step(pod, present, min(now, self._asked_at(pod)))
        self.pod, self._begun = pod, True
        return present

    def next_status(self, now: float) -> Json | None:
        """The status to write next. Call `reported` once it is written."""
        while len(self._statuses) > 1 and self._statuses[1][0] < now - _STILL_WORTH_WRITING:
            self._statuses.popleft()
        return self._statuses[0][1] if self._statuses else None

    def reported(self) -> float:
        """Returns when the oldest change that this write made known had happened."""
        due, _ = self._statuses.popleft()
        since, self.unreported_since = self.unreported_since, self._statuses[0][0] if self._statuses else None
        return due if since is None else since

    def _step(self, pod: Json, moment: Moment, due: float) -> None:
        before = with_status(pod, self._statuses[-1][1]) if self._statuses else pod
        status = self._life.advance(before, moment)
        self._wake = moment.wake
        if _essence(with_status(before, status)["status"]) != _essence(before["status"]):
            self._statuses.append((moment.now, status))
            self.unreported_since = due if self.unreported_since is None else self.unreported_since

    def _asked_at(self, pod: Json) -> float:
        """When a new pod was bound to the node, at the latest. A node that hears of it late is late too."""
        bound = [each for each in pod["status"].get("conditions", []) if each["type"] == "PodScheduled"]
        if self._begun or not bound or not bound[0].get("lastTransitionTime"):
            return math.inf
        return datetime.fromisoformat(bound[0]["lastTransitionTime"]).timestamp() + 1

    def _read_or_recall(self, kind: str, name: str) -> Json | None:
        try:
            self._last_read[kind, name] = self._read(kind, name)
        except ApiError:
            if (kind, name) not in self._last_read:
                raise
        return self._last_read[kind, name]

    def _recall(self, kind: str, name: str) -> Json | None:
        return self._last_read[kind, name] if (kind, name) in self._last_read else self._read_or_recall(kind, name)


def with_status(pod: Json, status: Json) -> Json:
    """The pod with a kubelet's status laid over it. Others' conditions, such as readiness gates, stay."""
    conditions = {each["type"]: each for each in [*pod["status"].get("conditions", []), *status["conditions"]]}
    return {**pod, "status": {**pod["status"], **status, "conditions": list(conditions.values())}}


def _essence(value: object) -> object:
    """A value without the nulls that the API server adds and drops."""
    if isinstance(value, dict):
        return {key: _essence(item) for key, item in value.items() if item is not None}
    return [_essence(item) for item in value] if isinstance(value, list) else value
