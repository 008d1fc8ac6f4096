"""Ends a wait whose gate, object or namespace has been deleted, since no verdict can follow."""

import asyncio
import time
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from typing import Self

from rolloutgate.api import fields
from rolloutgate.api.kinds import BUILT_IN, NAMESPACE
from rolloutgate.api.reasons import Outcome, Reason
from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.releases.errors import Code
from rolloutgate.releases.gate_watch import ReadFailure
from rolloutgate.releases.reports import GateReport
from rolloutgate.releases.wait.observation import Observation, VerdictSource

# Helm's hooks and `kubectl replace --force` delete an object and create it again.
RETURN_SECONDS = 10
# For a gate that was still at another release, which may be uninstalled before the awaited one is installed.
REINSTALL_SECONDS = 60
_POLL_SECONDS = 2
_NAMESPACES = BUILT_IN[NAMESPACE]


def deleted(namespace: str, name: str, message: str, release: str = "") -> Observation:
    """Someone else took the release away, so it counts as superseded: a pipeline must not roll back."""
    return Observation(
        GateReport(namespace, name, Outcome.SUPERSEDED, Reason.NOT_FOUND, message, release), Code.SUPERSEDED
    )


class AbsenceTimer:
    """Times how long things that were seen have been missing."""

    def __init__(self) -> None:
        self._since: dict[Hashable, float] = {}

    def overdue(self, missing: Set[Hashable], seconds: float) -> set[Hashable]:
        """Takes all that are missing now, and gives those that have been missing for `seconds`."""
        now = time.monotonic()
        self._since = {each: self._since.get(each, now) for each in missing}
        return {each for each, since in self._since.items() if now - since >= seconds}


class NamespaceGuard:
    """Wraps a source, and ends the wait when a namespace that was active is deleted.

    It polls, because a Role can grant `get` on its own namespace but no watch. Without that right it does nothing.
    """

    def __init__(
        self, source: VerdictSource, client: Client, namespaces: Iterable[str], wake: Callable[[], None]
    ) -> None:
        self.due: float | None = None
        self._source, self._client, self._wake = source, client, wake
        self._namespaces = set(namespaces)
        self._tasks: list[asyncio.Task[None]] = []
        self._deleted: set[str] = set()
        self._last_observations: Sequence[Observation] = ()

    async def __aenter__(self) -> Self:
        self._tasks = [asyncio.create_task(self._poll(each)) for each in self._namespaces]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def look(self) -> Sequence[Observation] | ReadFailure | None:
        if self._deleted:
            return self._after_deletion()
        seen = await self._source.look()
        self.due = self._source.due
        if seen is not None and not isinstance(seen, ReadFailure):
            self._last_observations = seen
        return seen

    def _after_deletion(self) -> list[Observation]:
        """Each gate keeps its entry. Those in other namespaces stay as they were last seen."""

        def lost(namespace: str, name: str = "", release: str = "") -> Observation:
            return deleted(namespace, name, f"Namespace {namespace} was deleted before there was a verdict.", release)

        observations = [
            lost(report.namespace, report.name, report.release)
            if (report := each.report).namespace in self._deleted
            else each
            for each in self._last_observations
        ]
        unnamed = self._deleted - {each.report.namespace for each in observations}
        return [*observations, *map(lost, sorted(unnamed))]

    async def _poll(self, namespace: str) -> None:
        # One that is absent or terminating from the start may be about to be created for this release.
        was_active = False
        while True:
            try:
                body = await self._client.find(_NAMESPACES, "", namespace)
            except ClusterError as error:
                if isinstance(error, ApiError) and error.code == 403:
                    return
            else:
                active = body is not None and not fields.mapping(body, "metadata").get("deletionTimestamp")
                if was_active and not active:
                    self._deleted.add(namespace)
                    self._wake()
                    return
                was_active = active
            await asyncio.sleep(_POLL_SECONDS)
