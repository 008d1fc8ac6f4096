"""Whether a gate's verdict is about its targets as they are now.

A gate's generation does not move when only a workload changes, so just after `kubectl apply` its status still shows
the previous release's verdict.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api import kinds, messages
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import BUILT_IN, Kind
from rolloutgate.api.reasons import UNREAD, Reason, State
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import AfterPass, Spec
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.judge.clocks import attempts, rollback
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.matching.matches import MatchedObject, earlier_rows, match_objects, row_id
from rolloutgate.judge.matching.targets import InvalidSpecError, ResolvedTarget, kind_of, resolve_targets
from rolloutgate.judge.objects.snapshot import Availability, Evidence, Snapshot
from rolloutgate.judge.rules import rows
from rolloutgate.judge.saved import POLICY
from rolloutgate.judge.trim import trim
from rolloutgate.kube import discovery, parallel
from rolloutgate.kube.client import Client
from rolloutgate.releases.adoption import live
from rolloutgate.releases.gate_checks import spec_was_refused

_READS_AT_ONCE = 16
_MOST_LISTS_PER_KIND = 8


class UnjudgedChange(NamedTuple):
    """A change to a gate's targets that its status does not reflect yet."""

    # Completes "No operator has judged this gate since".
    change: str
    # True if the verdict is probably unaffected, as by scaling. A running operator updates the status within a second.
    slight: bool = False


class _TargetSnapshot(Snapshot):
    """A snapshot that knows from discovery which custom kinds the cluster serves."""

    def __init__(self, custom: dict[Kind, Availability]) -> None:
        super().__init__()
        self._custom = custom

    def availability(self, kind: Kind, namespace: str) -> Availability:
        return self._custom.get(kind) or super().availability(kind, namespace)


async def read_unjudged_change(client: Client, gate: Gate, members: live.LiveMembers) -> UnjudgedChange | None:
    """`unjudged_change` by live reads, which for an adopted gate also find new members. Raises ClusterError."""
    targets = await read_targets(client, gate)
    unjudged = unjudged_change(gate, targets)
    if (unjudged is None or unjudged.slight) and (
        change := live.changed_member(gate, targets) or await members.added_to(gate)
    ):
        return UnjudgedChange(change)
    return unjudged


async def read_targets(client: Client, gate: Gate) -> Snapshot:
    """The gate's targets, read live, without their pods. Raises ClusterError."""
    if isinstance(gate.spec, str) or (gate.status and spec_was_refused(gate.status) and not gate.adoption):
        return Snapshot()

    async def read(resolved: ResolvedTarget) -> None:
        resource, selector = resolved.availability.resource, resolved.target.selector
        if resource is None:
            return
        if selector is None:
            bodies = [await client.find(resource, resolved.namespace, resolved.target.name)]
        else:
            bodies = [*await client.items(resource, resolved.namespace, {"labelSelector": str(selector)})]
        for body in filter(None, bodies):
            snapshot.add(trim(resolved.kind, body))

    try:
        custom = {kind_of(target) for target in gate.spec.targets} - BUILT_IN.keys()
        snapshot = _TargetSnapshot({kind: await discovery.look_up(client, kind) for kind in custom})
        targets = resolve_targets(gate, gate.spec, snapshot, Evidence(), POLICY)
    except InvalidSpecError:
        return Snapshot()
    await parallel.for_each(_without_overlaps(targets), read, at_once=_READS_AT_ONCE)
    return snapshot


def _without_overlaps(targets: Sequence[ResolvedTarget]) -> list[ResolvedTarget]:
    """Many selectors on one kind may all match the same objects, so one that matches everything takes their place."""
    to_read = [each for each in targets if each.target.selector is None]
    by_scope: dict[tuple[Kind, str], list[ResolvedTarget]] = {}
    for each in targets:
        if each.target.selector is not None:
            by_scope.setdefault((each.kind, each.namespace), []).append(each)
    for first, *others in by_scope.values():
        everything = first._replace(target=replace(first.target, selector=Selector()))
        to_read += [everything] if len(others) >= _MOST_LISTS_PER_KIND else [first, *others]
    return to_read


def unjudged_change(gate: Gate, snapshot: Snapshot) -> UnjudgedChange | None:
    """What has happened to the targets that the gate's verdict has yet to take in."""
    spec, status, evidence = gate.spec, gate.status, Evidence()
    if status is None or spec_was_refused(status):
        return None
    if isinstance(spec, str):
        if status.reason is Reason.INVALID_SPEC:
            # Its source refused a query, as it will for any release.
            return None
        return UnjudgedChange(f"its spec became unreadable to this command line ({spec})")
    if status.attempt.ended and not status.any_rolled_back:
        return None  # Its status says that a release is on its way.
    try:
        targets = resolve_targets(gate, spec, snapshot, evidence, POLICY)
        matches = match_objects(gate, targets, snapshot, JobResults(gate, spec, targets, snapshot, evidence))
    except InvalidSpecError as error:
        return UnjudgedChange(f"it became invalid ({error})")
    earlier = earlier_rows(gate)
    if status.any_rolled_back:
        recorded = {row.key for row in status.targets if row.rolled_back}
        still_back = rollback.find(gate, matches, snapshot)
        return None if still_back and recorded <= still_back else UnjudgedChange("its workloads changed")
    for matched in matches:
        before = earlier.get(matched.id)
        moved = attempts.awaits_gate_update(matched, before, status) and not _reports_release_changed(before)
        # A new pod under a selector is a new release only if its images differ from those in the other pods' rows.
        context = earlier if before is None and matched.selected_pod else {matched.id: before} if before else {}
        if moved or attempts.is_outdated(status, [matched], context):
            return UnjudgedChange(f"{_title(matched)} changed")
        if status.state is State.PASSED and _is_lost(matched, spec):
            return UnjudgedChange(f"{_title(matched)} was deleted")
    present = {matched.id: matched for matched in matches}
    changes = (_change_within_attempt(row, present.get(row_id(row)), status) for row in status.targets if row.uid)
    return min(filter(None, changes), key=lambda each: each.slight, default=None)


def _reports_release_changed(row: TargetStatus | None) -> bool:
    return row is not None and row.reason is Reason.RELEASE_CHANGED


def _is_lost(matched: MatchedObject, spec: Spec) -> bool:
    """Whether a deletion undoes a pass. It does not for a selected pod, a finished Job, or with `afterPass: Hold`."""
    if spec.after_pass is AfterPass.HOLD or matched.selected_pod:
        return False
    if matched.absence:
        return matched.absence.reason not in UNREAD
    return matched.record is not None and matched.record.meta.deleted is not None and matched.key.kind != kinds.JOB


def _change_within_attempt(row: TargetStatus, matched: MatchedObject | None, status: Status) -> UnjudgedChange | None:
    """Changes that start no attempt, but may end a failure."""
    at_fault = row.state is status.state and status.state is not State.PASSED
    if matched is None or matched.record is None:
        gone = matched is None or (matched.absence and matched.absence.reason not in UNREAD)
        return UnjudgedChange(f"{row.kind}/{row.name} was deleted") if at_fault and gone else None
    if matched.record.meta.generation != row.generation:
        return UnjudgedChange(f"{_title(matched)} changed", slight=not at_fault)
    # An expected label or annotation moves no generation.
    timed_out_waiting = messages.facts_of(row.message).waiting_reason is Reason.AWAITING_RELEASE
    if at_fault and timed_out_waiting and not rows.misses_expect(matched):
        return UnjudgedChange(f"{_title(matched)} became the expected release", slight=True)
    return None


def _title(matched: MatchedObject) -> str:
    kind, _, name = matched.key
    return f"{kind.name}/{name}" if name else f"a selected {kind.name}"
