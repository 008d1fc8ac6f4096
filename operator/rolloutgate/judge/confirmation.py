"""Where a judgement may be wrong though the judge is right: the view is behind, or nobody could look for a while."""

from collections.abc import Iterator, Set
from datetime import datetime, timedelta

from rolloutgate.api import kinds
from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import DEADLINES, UNREAD, Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.judge.gate import Judgement
from rolloutgate.judge.needs import Topic
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.snapshot import Access, Snapshot
from rolloutgate.judge.outage import KUBELETS_CATCH_UP, Outage

# These rest on what has not happened, which a watch that is behind would show as well.
_FROM_SILENCE = DEADLINES | {Reason.UNAVAILABLE, Reason.FAILED_CREATE}


def from_silence(status: Status) -> bool:
    return status.reason in _FROM_SILENCE


def unproven(judgement: Judgement) -> set[Key]:
    """The workloads whose pods must be listed before they fail or demote a gate."""
    if not judgement.confirm:
        return set()
    silent = {row.key for row in judgement.status.targets if row.reason in _FROM_SILENCE}
    return silent.intersection(judgement.confirm).union(judgement.lagging)


def probed(gate: Gate, judgement: Judgement, snapshot: Snapshot) -> set[Key]:
    """The pods whose Events must be listed before a pass. Nothing else shows that a liveness probe is failing."""
    if judgement.status.state is not State.PASSED or not isinstance(gate.spec, Spec) or not gate.spec.stable_seconds:
        return set()
    pods = _pods(snapshot, set(judgement.confirm))
    keys = {pod.meta.key for pod in pods if pod.active and any(each.liveness for each in pod.containers)}
    return {key for key in keys if snapshot.availability(kinds.EVENT, key.namespace).access is Access.READABLE}


def unseen_optional(gate: Gate, status: Status, topics: Set[Topic]) -> set[Key]:
    """An optional target that seems absent has no row, and may be one that its watch has yet to report."""
    before = gate.status
    passed_before = before and (before.state, before.attempt.number) == (State.PASSED, status.attempt.number)
    if status.state is not State.PASSED or passed_before or isinstance(gate.spec, str):
        return set()
    names = {target.name for target in gate.spec.targets if target.name and not target.min_matches}
    return {topic for topic in topics if isinstance(topic, Key) and topic.name in names}


def contradicted(before: Status, status: Status) -> tuple[set[Key], set[Key]]:
    """Whoever wrote `before` may have known more. Returns the objects to read, and those whose pods to list."""
    rows = {row.key: row for row in status.targets}
    read: set[Key] = set()
    listed: set[Key] = set()
    for earlier in before.targets:
        row = rows.get(earlier.key)
        if not earlier.uid or (row and row.reason in UNREAD):
            continue
        if row is None or row.uid != earlier.uid or (row.generation or 0) < (earlier.generation or 0):
            read.add(earlier.key)
        elif status.attempt.number == before.attempt.number and _loses_ground(earlier, row):
            listed.add(earlier.key)
    return read | listed, listed


def _loses_ground(earlier: TargetStatus, row: TargetStatus) -> bool:
    clocks = [(each.cause_since, each.short_since, each.empty_since) for each in (earlier, row)]
    return clocks[0] != clocks[1] or (row.state is not earlier.state and row.state is State.PROGRESSING)


def stable_in_time(gate: Gate, status: Status, snapshot: Snapshot, topics: Set[Topic]) -> datetime:
    """When the pods will count that met the gate's deadline by the API server's stamp, but that we heard of late."""
    spec = gate.spec
    missed = [row.key for row in status.targets if row.reason is Reason.DEADLINE_EXCEEDED]
    if not missed or not isinstance(spec, Spec) or not spec.deadline_seconds:
        return LONG_AGO
    stable = timedelta(seconds=spec.stable_seconds)
    ready_by = status.attempt.start_time + timedelta(seconds=spec.deadline_seconds) - stable
    pods = _pods(snapshot, {*missed, *(topic for topic in topics if isinstance(topic, str))})
    seen = [pod.seen_ready for pod in pods if pod.seen_ready and pod.written and pod.written <= ready_by]
    return max(seen) + stable if seen else LONG_AGO


def vouched_for(gate: Gate, judgement: Judgement, snapshot: Snapshot, outage: Outage) -> datetime:
    """When a new pass may be told. A pod that crashed during an outage shows as ready until its kubelet catches up."""
    checks_stability = isinstance(gate.spec, Spec) and gate.spec.stable_seconds
    if outage.ended == LONG_AGO or judgement.status.state is not State.PASSED or not checks_stability:
        return LONG_AGO
    pods = _pods(snapshot, set(judgement.confirm))
    unheard = any(pod.ready and (pod.written or pod.since) <= outage.ended for pod in pods)
    return outage.ended + KUBELETS_CATCH_UP if unheard else LONG_AGO


def _pods(snapshot: Snapshot, keys_and_owners: Set[Key | str]) -> Iterator[Pod]:
    for each in keys_and_owners:
        records = snapshot.children(each) if isinstance(each, str) else [snapshot.get(each)]
        yield from (record for record in records if isinstance(record, Pod))
