"""Reads a history. These types are what `-o json` prints."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import State
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases import reports, revisions
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.session import Session


class AttemptReport(Struct, frozen=True, rename="camel"):
    number: int
    release: str
    # Progressing, for one that has no outcome yet.
    outcome: str
    reason: str
    message: str
    start_time: datetime
    completion_time: datetime | None
    duration_seconds: int


class RevisionReport(Struct, frozen=True, rename="camel", omit_defaults=True):
    number: int
    hash: str
    created: datetime
    current: bool
    last_passed: bool
    images: dict[str, str]
    change_cause: str
    template: dict[str, Any] | None = None


class WorkloadReport(Struct, frozen=True, rename="camel"):
    kind: str
    namespace: str
    name: str
    last_passed_revision: str
    revisions: list[RevisionReport]
    # Why no revisions could be read.
    error: str = ""


class HistoryReport(Struct, frozen=True):
    namespace: str
    # Empty for a workload by itself.
    name: str
    attempts: list[AttemptReport]
    workloads: list[WorkloadReport]


def _attempts(session: Session, gate: Gate) -> Iterator[AttemptReport]:
    def attempt(
        number: int, release: str, verdict: tuple[str, str, str], start: datetime, end: datetime | None
    ) -> AttemptReport:
        outcome, reason, message = verdict
        seconds = max(round(((end or datetime.now(UTC)) - start).total_seconds()), 0)
        message = reports.gate_message(message, gate.namespace, session.flags)
        return AttemptReport(number, release, outcome, reason, message, start, end, seconds)

    status = gate.status
    # An attempt that failed and then moved on again has an entry, which no longer tells the whole story.
    running = status.attempt if status and (status.state is State.PROGRESSING or not status.state.known) else None
    running = running if running and running.completion_time is None else None
    for each in status.history if status else gate.salvage.history if gate.salvage else ():
        if not running or each.number != running.number:
            verdict = each.outcome, each.reason, each.message
            yield attempt(each.number, each.release, verdict, each.start_time, each.completion_time)
    if status and running:
        yield attempt(
            running.number, running.release, (status.state, status.reason, status.message), running.start_time, None
        )


async def _workload(session: Session, key: Key, passed: str, number: int | None, *, alone: bool) -> WorkloadReport:
    empty = WorkloadReport(key.kind.name, key.namespace, key.name, passed, [])
    try:
        lineage = await revisions.read(session.client, key)
    except ApiError as error:
        if alone or number or error.code != 403:
            raise
        return replace(empty, error=str(error))
    if lineage is None:
        if alone:
            raise ReleaseError(f"there is no {key.kind.name} named {key.name} in namespace {key.namespace}")
        return replace(empty, error="it does not exist")
    kept = [
        RevisionReport(
            number=each.number,
            hash=each.hash,
            created=each.created,
            current=lineage.is_current(each),
            last_passed=each.hash == passed,
            images=each.images,
            change_cause=fields.text(each.annotations, revisions.CHANGE_CAUSE),
            template=each.template if number else None,
        )
        for each in lineage.revisions
    ]
    return replace(empty, revisions=kept)
