"""Whether a gate's verdict is about its targets as they are now.

A gate's generation does not move when only a workload changes, so just after `kubectl apply` its status still shows
the previous release's verdict.
"""

import asyncio
from typing import NamedTuple

from rolloutgate.api import kinds, messages
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import BUILT_IN, Kind
from rolloutgate.api.reasons import UNREAD, Reason, State
from rolloutgate.api.spec import AfterPass, Spec
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.matching.matches import MatchedObject, earlier_rows, match_objects, row_id
from rolloutgate.judge.matching.targets import InvalidSpecError, ResolvedTarget, kind_of, resolve_targets
from rolloutgate.judge.objects.snapshot import Availability, Evidence, Snapshot
from rolloutgate.judge.rules import rows
from rolloutgate.judge.saved import POLICY
from rolloutgate.judge.trim import trim
from rolloutgate.kube import discovery
from rolloutgate.kube.client import Client

_READS_AT_ONCE = 16


class UnjudgedChange(NamedTuple):
    # Completes "No operator has judged this gate since".
    change: str
    # The verdict is probably unaffected, as by scaling. A working operator says so within a moment.
    slight: bool = False


class _Targets(Snapshot):
    def __init__(self, custom: dict[Kind, Availability]) -> None:
        super().__init__()
        self._custom = custom

    def availability(self, kind: Kind, namespace: str) -> Availability:
        return self._custom.get(kind) or super().availability(kind, namespace)


async def read_targets(client: Client, gate: Gate) -> Snapshot:
    """The gate's targets, read live, without their pods. Raises ClusterError."""
    if isinstance(gate.spec, str) or (gate.status and gate.status.reason is Reason.INVALID_SPEC):
        return Snapshot()
    turns = asyncio.Semaphore(_READS_AT_ONCE)

    async def read(entry: ResolvedTarget) -> None:
        resource, selector = entry.availability.resource, entry.target.selector
        if resource is None:
            return
        async with turns:
            if selector is None:
                bodies = [await client.find(resource, entry.namespace, entry.target.name)]
            else:
                bodies = [*await client.items(resource, entry.namespace, {"labelSelector": str(selector)})]
        for body in filter(None, bodies):
            snapshot.add(trim(entry.kind, body))

    try:
        custom = {kind_of(target) for target in gate.spec.targets} - BUILT_IN.keys()
        snapshot = _Targets({kind: await discovery.look_up(client, kind) for kind in custom})
        entries = resolve_targets(gate, gate.spec, snapshot, Evidence(), POLICY)
    except InvalidSpecError:
        return Snapshot()
    for error in await asyncio.gather(*map(read, entries), return_exceptions=True):
        if error:
            raise error
    return snapshot


def unjudged_change(gate: Gate, snapshot: Snapshot) -> UnjudgedChange | None:
    """What has happened to the targets that the gate's verdict has yet to take in."""
    spec, status, evidence = gate.spec, gate.status, Evidence()
    if status is None or status.reason is Reason.INVALID_SPEC:
        return None
    if isinstance(spec, str):
        return UnjudgedChange(f"its spec became unreadable to this command line ({spec})")
    try:
        entries = resolve_targets(gate, spec, snapshot, evidence, POLICY)
        subjects = match_objects(gate, entries, snapshot, JobResults(gate, spec, entries, snapshot, evidence))
    except InvalidSpecError as error:
        return UnjudgedChange(f"it became invalid ({error})")
    earlier = earlier_rows(gate)
    for subject in subjects:
        before = earlier.get(subject.id)
        moved = attempts.awaits_gate_update(subject, before, status) and not _knows_it_moved(before)
        # A selected pod is new only if its images are, which takes the other pods' rows to tell.
        context = earlier if before is None and subject.selected_pod else {subject.id: before} if before else {}
        if moved or attempts.is_outdated(status, [subject], context):
            return UnjudgedChange(f"{_title(subject)} changed")
        if status.state is State.PASSED and _is_lost(subject, spec):
            return UnjudgedChange(f"{_title(subject)} was deleted")
    present = {subject.id: subject for subject in subjects}
    lags = (_lesser_lag(row, present.get(row_id(row)), status) for row in status.targets if row.uid)
    return min(filter(None, lags), key=lambda each: each.slight, default=None)


def _knows_it_moved(row: TargetStatus | None) -> bool:
    return row is not None and row.reason is Reason.RELEASE_CHANGED


def _is_lost(subject: MatchedObject, spec: Spec) -> bool:
    """Pods under a selector come and go, a finished Job's result outlives it, and `Hold` outlives everything."""
    if spec.after_pass is AfterPass.HOLD or subject.selected_pod:
        return False
    if subject.absence:
        return subject.absence.reason not in UNREAD
    return subject.record is not None and subject.record.meta.deleted is not None and subject.key.kind != kinds.JOB


def _lesser_lag(row: TargetStatus, subject: MatchedObject | None, status: Status) -> UnjudgedChange | None:
    """Changes that start no attempt, but may end a failure."""
    at_fault = row.state is status.state and status.state is not State.PASSED
    if subject is None or subject.record is None:
        gone = subject is None or (subject.absence and subject.absence.reason not in UNREAD)
        return UnjudgedChange(f"{row.kind}/{row.name} was deleted") if at_fault and gone else None
    if subject.record.meta.generation != row.generation:
        return UnjudgedChange(f"{_title(subject)} changed", slight=not at_fault)
    # An expected label or annotation moves no generation.
    timed_out_waiting = messages.facts_of(row.message).waiting_reason is Reason.AWAITING_RELEASE
    if at_fault and timed_out_waiting and not rows.misses_expect(subject):
        return UnjudgedChange(f"{_title(subject)} became the expected release", slight=True)
    return None


def _title(subject: MatchedObject) -> str:
    kind, _, name = subject.key
    return f"{kind.name}/{name}" if name else f"a selected {kind.name}"
