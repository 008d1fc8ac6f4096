"""Records each change of a gate's state: a log line, an Event and the counters.

It goes by the statuses that come back from the API server, so a write whose reply was lost is still recorded once.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import BUILT_IN, EVENT, GATE, Key
from rolloutgate.api.reasons import CAUSES, Outcome, Reason, State
from rolloutgate.api.status import Status
from rolloutgate.controller.telemetry.metrics import OperatorMetrics
from rolloutgate.judge.matching.unread import UnreadTarget
from rolloutgate.judge.status import rolled_back
from rolloutgate.kube.client import Client, path_of
from rolloutgate.kube.errors import ApiError, ClusterError

_BACKLOG = 10_000
_TRIES = 3
_LEAST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.1, 10
_LONGEST_MESSAGE = 1000
_WORTH_A_WARNING = CAUSES | {Reason.CHECK_UNAVAILABLE}

logger = logging.getLogger(__name__)


class EventRecorder:
    """Queues Kubernetes Events about gates, and sends them in the background."""

    def __init__(self, client: Client, instruments: OperatorMetrics, identity: str) -> None:
        self._client, self._metrics, self._identity = client, instruments, identity
        self._events: asyncio.Queue[tuple[float, dict[str, Any]]] = asyncio.Queue(_BACKLOG)

    def record_transition(self, before: Gate, gate: Gate) -> None:
        """Call it for each new version of a gate. Only a new state, attempt or cause makes an Event."""
        old, new = before.status, gate.status
        if new is None:
            return
        self._count_outcomes(old, new)
        if new.any_rolled_back:
            self._record_rollback(gate, old, new)
            return
        new_cause = old and new.reason is not old.reason and new.reason in _WORTH_A_WARNING
        if old is None or new_cause or (old.state, old.attempt.number) != (new.state, new.attempt.number):
            details = {"state": new.state, "reason": new.reason, "release": new.attempt.release}
            extra = {"namespace": gate.namespace, "gate": gate.name, "attempt": new.attempt.number, **details}
            logger.info("%s/%s is %s (%s): %s", gate.namespace, gate.name, *_verdict(new), extra=extra)
            warning = new.state in (State.FAILED, State.DEGRADED) or new.reason in _WORTH_A_WARNING
            # Adopting a namespace is no news about each release in it, unless one is in trouble.
            if warning or not (new.attempt.already_running and (old is None or not old.attempt.outcomes)):
                self._enqueue(gate, new.reason, f"{new.state}: {new.message}", warning=warning)

    def _record_rollback(self, gate: Gate, old: Status | None, new: Status) -> None:
        """Neither the rollback nor later trouble need change the gate's state or reason."""
        was_so = old is not None and old.any_rolled_back
        trouble = rolled_back.new_trouble(new.targets)
        known = rolled_back.new_trouble(old.targets) if old and was_so else None
        if not was_so:
            logger.info("%s/%s is %s (%s): %s", gate.namespace, gate.name, *_verdict(new))
            self._enqueue(gate, "RolledBack", f"{new.state}: {new.message}", warning=False)
        if trouble and (known is None or known.reason is not trouble.reason):
            logger.warning("%s/%s: %s", gate.namespace, gate.name, new.message)
            self._enqueue(gate, trouble.reason, f"{new.state}: {new.message}", warning=True)

    def warn_about(self, key: Key, uid: str, reason: str, message: str) -> None:
        """A Warning Event about any object."""
        self._enqueue_about(key, {"uid": uid}, reason, message, warning=True)

    def warn_internal_error(self, gate: Gate) -> None:
        """The gate's author sees only a status that has stopped moving, and may not be able to read our log."""
        message = "The operator met a bug while judging this gate, so its status is out of date. See the operator's log"
        self._enqueue(gate, "InternalError", message, warning=True)

    def warn_unread(self, gate: Gate, unread: Sequence[UnreadTarget]) -> None:
        """A Progressing gate names unreadable targets in its status. Any other keeps its status, and gets an Event."""
        if gate.status and gate.status.state is not State.PROGRESSING:
            more = f", and {len(unread) - 1} more" if len(unread) > 1 else ""
            message = f"The verdict {gate.status.state} can no longer be checked. {unread[0].message}{more}"
            logger.warning("%s/%s: %s", gate.namespace, gate.name, message)
            self._enqueue(gate, unread[0].reason, message, warning=True)

    async def send_events(self, busy: Callable[[], bool]) -> None:
        """Sends one at a time, and waits while `busy`, so as not to delay a verdict. Drops any that it cannot send."""
        last_error = ""
        while True:
            queued_at, event = await self._events.get()
            await asyncio.sleep(queued_at + _LEAST_WAIT_SECONDS - time.monotonic())
            while busy() and time.monotonic() < queued_at + _LONGEST_WAIT_SECONDS:
                await asyncio.sleep(_LEAST_WAIT_SECONDS)
            for _ in range(_TRIES):
                try:
                    await self._client.write("POST", path_of(BUILT_IN[EVENT], event["metadata"]["namespace"]), event)
                    last_error = ""
                    break
                except ClusterError as error:
                    code = error.code if isinstance(error, ApiError) else 500
                    routine = code in (404, 409) or (isinstance(error, ApiError) and error.namespace_terminating)
                    if not routine and not last_error:
                        logger.warning("Cannot record an Event: %s", last_error := str(error))
                    if code < 500 and code != 429:
                        break
                    await asyncio.sleep(error.retry_after or 1)
            self._events.task_done()

    async def flushed(self) -> None:
        """Returns once every queued Event has been sent or dropped."""
        await self._events.join()

    def _count_outcomes(self, old: Status | None, new: Status) -> None:
        attempt = new.attempt
        earlier = old.attempt.outcomes if old and old.attempt.number == attempt.number else ()
        for outcome in () if attempt.already_running else attempt.outcomes[len(earlier) :]:
            self._metrics.attempts.labels(outcome, new.reason).inc()
            if attempt.completion_time:
                seconds = (attempt.completion_time - attempt.start_time).total_seconds()
                self._metrics.rollout_seconds.labels(outcome).observe(max(seconds, 0))
        # The judge keeps no record of an attempt that a half-applied rollback began.
        if old and not old.attempt.already_running and old.attempt.number in _superseded(new) - _superseded(old):
            self._metrics.attempts.labels(Outcome.SUPERSEDED, old.reason).inc()

    def _enqueue(self, gate: Gate, reason: str, message: str, *, warning: bool) -> None:
        identity = {"uid": gate.uid, "resourceVersion": str(gate.version)}
        self._enqueue_about(Key(GATE, gate.namespace, gate.name), identity, reason, message, warning=warning)

    def _enqueue_about(self, key: Key, identity: dict[str, str], reason: str, message: str, *, warning: bool) -> None:
        now, (kind, namespace, name) = datetime.now(UTC).replace(microsecond=0), key
        about = {"apiVersion": kind.api_version, "kind": kind.name, "namespace": namespace, "name": name}
        event = {
            # With a fixed name, not generateName, a repeated request cannot make a second Event.
            "metadata": {"namespace": namespace, "name": f"{name[:230].rstrip('.-')}.{time.time_ns():x}"},
            "involvedObject": about | identity,
            "type": "Warning" if warning else "Normal",
            "reason": reason,
            "message": message[:_LONGEST_MESSAGE],
            "source": {"component": "rolloutgate"},
            "reportingComponent": "rolloutgate",
            "reportingInstance": self._identity,
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
        if not self._events.full():
            self._events.put_nowait((time.monotonic(), event))


def _superseded(status: Status) -> set[int]:
    return {each.number for each in status.history if each.outcome is Outcome.SUPERSEDED}


def _verdict(status: Status) -> tuple[str, str, str]:
    return status.state, status.reason, status.message
