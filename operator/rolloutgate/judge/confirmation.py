"""What must be read live before a judgement is written, since a watch may be behind."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import DEADLINES, UNREAD, Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.judge.gate import Judgement
from rolloutgate.judge.needs import Topic
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.snapshot import Access, Snapshot

# These rest on what has not happened, which a watch that is behind would show as well.
_INACTION = DEADLINES | {Reason.UNAVAILABLE, Reason.FAILED_CREATE}


class LiveReads(NamedTuple):
    """Requests to the API server, each by the object that it is about."""

    get: set[Key]
    list_pods: set[Key]
    list_events: set[Key]

    def without(self, done: "LiveReads") -> "LiveReads":
        return LiveReads(self.get - done.get, self.list_pods - done.list_pods, self.list_events - done.list_events)

    def add(self, more: "LiveReads") -> None:
        for mine, theirs in zip(self, more, strict=True):
            mine.update(theirs)


def reads_to_confirm(
    gate: Gate, judgement: Judgement, snapshot: Snapshot, topics: Iterable[Topic], *, inherited: bool
) -> LiveReads:
    """`topics` are the gate's `needs`. `inherited` says that another process wrote the gate's status."""
    get, list_pods = absent_optional_targets(gate, judgement.status, topics), workloads_to_list(judgement)
    if inherited and gate.status:
        objects, workloads = contradicted(gate.status, judgement.status)
        get, list_pods = get | objects, list_pods | workloads
    readable = {key for key in get if snapshot.availability(key.kind, key.namespace).access is Access.READABLE}
    return LiveReads(
        get=readable.union(judgement.confirm),
        list_pods={key for key in list_pods if key.kind != kinds.POD},
        list_events=_pods_with_liveness_probes(gate, judgement, snapshot),
    )


def rests_on_inaction(status: Status) -> bool:
    return status.reason in _INACTION


def workloads_to_list(judgement: Judgement) -> set[Key]:
    """The workloads whose pods must be listed before they fail or demote a gate."""
    if not judgement.confirm:
        return set()
    inactive = {row.key for row in judgement.status.targets if row.reason in _INACTION}
    return inactive.intersection(judgement.confirm).union(judgement.lagging)


def is_new_pass(gate: Gate, status: Status) -> bool:
    before = gate.status
    passed_before = before and (before.state, before.attempt.number) == (State.PASSED, status.attempt.number)
    return status.state is State.PASSED and not passed_before


def absent_optional_targets(gate: Gate, status: Status, topics: Iterable[Topic]) -> set[Key]:
    """An optional target that seems absent has no row, and may be one that its watch has yet to report."""
    if not is_new_pass(gate, status) or isinstance(gate.spec, str):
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
        elif status.attempt.number == before.attempt.number and _changes_clocks_or_withdraws_verdict(earlier, row):
            listed.add(earlier.key)
    return read | listed, listed


def pods_among(snapshot: Snapshot, keys_and_owners: Set[Key | str]) -> Iterator[Pod]:
    """Each item is an object's key, or the UID of an owner."""
    for each in keys_and_owners:
        records = snapshot.children(each) if isinstance(each, str) else [snapshot.get(each)]
        yield from (record for record in records if isinstance(record, Pod))


def _changes_clocks_or_withdraws_verdict(earlier: TargetStatus, row: TargetStatus) -> bool:
    clocks = [(each.cause_since, each.short_since, each.empty_since) for each in (earlier, row)]
    return clocks[0] != clocks[1] or (row.state is not earlier.state and row.state is State.PROGRESSING)


def _pods_with_liveness_probes(gate: Gate, judgement: Judgement, snapshot: Snapshot) -> set[Key]:
    """The pods whose Events must be listed before a pass. Nothing else shows that a liveness probe is failing."""
    if judgement.status.state is not State.PASSED or not isinstance(gate.spec, Spec) or not gate.spec.stable_seconds:
        return set()
    pods = pods_among(snapshot, set(judgement.confirm))
    keys = {pod.meta.key for pod in pods if pod.active and any(each.liveness for each in pod.containers)}
    return {key for key in keys if snapshot.availability(kinds.EVENT, key.namespace).access is Access.READABLE}
