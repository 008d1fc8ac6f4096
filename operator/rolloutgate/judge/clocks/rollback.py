"""Whether workloads have gone back to revisions that passed, while their gate still describes a later release.

It goes by their pod templates, so it does not matter which tool took them back, and no controller need have acted.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import Outcome
from rolloutgate.api.spec import Expect, Spec
from rolloutgate.api.status import Attempt, Status, TargetStatus
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.matching.matches import MatchedObject, earlier_rows
from rolloutgate.judge.matching.versions import expect_as_it_is, has_same_version
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import fingerprint_without_restart
from rolloutgate.judge.rules import passes, rows


def find(gate: Gate, matches: Sequence[MatchedObject], snapshot: Snapshot) -> set[Key]:
    """The workloads that have returned. Empty if the gate is to be judged as usual."""
    spec = gate.spec
    if gate.adoption:
        return set(rolled_back_workloads(gate, snapshot))
    if gate.status is None or not isinstance(spec, Spec):
        return set()
    earlier = earlier_rows(gate)
    back = [(each, row) for each in matches if (row := earlier.get(each.id)) and _has_returned(row, each.record)]
    return {each.key for each, _ in back} if any(_expects_later_release(spec, *each) for each in back) else set()


def _has_returned(row: TargetStatus, record: Record | None) -> bool:
    if record is None:
        return row.rolled_back
    moved = row.release_fingerprint not in ("", fingerprint_without_restart(record))
    return moved and (passes.is_as_it_passed(row, record) or passes.is_previous_pass(row.previous_pass, record))


def _expects_later_release(spec: Spec, matched: MatchedObject, row: TargetStatus) -> bool:
    """An `expect` that the old template meets may name the later release too: kubectl leaves a StatefulSet's stamp."""
    if not row.release_hash or row.release_hash != passes.release_hash(matched, spec):
        return False
    then = passes.carry_over(row, row, matched.record).last_passed_expect
    return row.rolled_back or rows.misses_expect(matched) or then not in ("", passes.expect_hash(matched))


def first_pass_given_up(attempt: Attempt, back: Iterable[TargetStatus]) -> int | None:
    """If the release had passed: the earliest attempt whose pass these workloads have gone back from."""
    numbers = (row.previous_pass.replaced_in for row in back if row.previous_pass)
    return min(numbers, default=None) if attempts.has_passed(attempt) else None


def runs_the_release(row: TargetStatus, record: Record, given_up: int | None) -> bool:
    """Of a workload that has not returned: whether the release changed it. For `given_up`, see above."""
    previous = row.previous_pass
    if given_up and previous and previous.replaced_in >= given_up:
        return not passes.is_previous_pass(previous, record)
    return not passes.is_as_it_passed(row, record)


class _Member(NamedTuple):
    """One workload of an adopted gate: as it was last judged, as the release had it, and as it is now."""

    row: TargetStatus
    expect: Expect
    record: Record

    @property
    def has_the_releases_images(self) -> bool:
        return expect_as_it_is(self.record) == self.expect


def rolled_back_workloads(gate: Gate, snapshot: Snapshot) -> list[Key]:
    """Those of an adopted gate. None, once there is a further release to judge.

    `rolloutgate undo` and `kubectl rollout undo` leave the version labels. The old pods then run under the name of the
    release that was undone, and must not pass it.
    """
    spec, status = gate.spec, gate.status
    if gate.adoption is None or status is None or not isinstance(spec, Spec):
        return []
    if status.attempt.release != spec.release or not (status.any_rolled_back or attempts.current_status(gate)):
        return []
    by_name = {(row.kind, row.name): row for row in status.targets}
    if any((target.kind, target.name) not in by_name for target in spec.targets):
        return []
    members = [
        _Member(row, target.expect or Expect(), record)
        for target in spec.targets
        if (record := snapshot.get((row := by_name[target.kind, target.name]).key)) and not record.meta.deleted
    ]
    back = [each for each in members if _has_returned(each.row, each.record)]
    given_up = first_pass_given_up(status.attempt, (each.row for each in back))
    if not back or _has_moved_on(members, back, given_up):
        return []
    # Under the name that these templates passed with, or one that never replaced them, it is an ordinary change.
    replaced_by = next((each.release for each in status.history if each.number == given_up), None)
    ordinary = spec.release == _release_that_passed(status, back[0]) or (given_up and replaced_by != spec.release)
    return [] if ordinary and not status.any_rolled_back else [each.row.key for each in back]


def _has_moved_on(members: Sequence[_Member], back: Sequence[_Member], given_up: int | None) -> bool:
    if any(not has_same_version(each.expect, expect_as_it_is(each.record)) for each in members):
        return True
    returned = {each.row.key for each in back}
    others = [e for e in members if e.row.key not in returned and runs_the_release(e.row, e.record, given_up)]
    if any(not each.has_the_releases_images for each in others):
        return True
    # Only a setting was taken back, and the rest of the release stands. That is a fix, and no old image runs.
    return all(each.has_the_releases_images for each in back) and any(e.row.last_passed_fingerprint for e in others)


def _release_that_passed(status: Status, member: _Member) -> str | None:
    """The name under which its template passed. If the history has lost that, a name that every entry has is taken."""
    previous, history = member.row.previous_pass, status.history
    if previous and not passes.is_as_it_passed(member.row, member.record):
        history = tuple(entry for entry in history if entry.number < previous.replaced_in)
    passed = [entry.release for entry in history if entry.outcome is Outcome.PASSED]
    names = {entry.release for entry in status.history}
    return passed[-1] if passed else names.pop() if len(names) == 1 else None
