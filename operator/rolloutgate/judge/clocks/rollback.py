"""Whether an adopted gate's release was taken back by a tool that left the workloads' version labels as they were.

`rolloutgate undo` and `kubectl rollout undo` restore only the pod template. The old pods then run under the name of a
release that never passed, and must not pass it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import Outcome
from rolloutgate.api.spec import Expect, Spec
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.matching.versions import expect_as_it_is, has_same_version
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.objects.workload import fingerprint_without_restart


class _Member(NamedTuple):
    """One workload: as it was last judged, as the release had it, and as it is now."""

    row: TargetStatus
    expect: Expect
    record: Record

    @property
    def is_as_it_passed(self) -> bool:
        return "" != fingerprint_without_restart(self.record) == self.row.last_passed_fingerprint

    @property
    def has_returned(self) -> bool:
        row = self.row
        if row.revision and row.revision == row.last_passed_revision:
            return False  # The release did not change it.
        return self.is_as_it_passed and row.fingerprint not in (row.last_passed_fingerprint, self.record.fingerprint)

    @property
    def has_the_releases_images(self) -> bool:
        return expect_as_it_is(self.record) == self.expect


def rolled_back_workloads(gate: Gate, snapshot: Snapshot) -> list[Key]:
    """Those that have returned to the template that last passed. None, once there is a further release to judge."""
    spec, status = gate.spec, gate.status
    if gate.adoption is None or status is None or not isinstance(spec, Spec):
        return []
    if attempts.has_passed(status.attempt) or not (status.rolled_back or attempts.current_status(gate)):
        return []
    if status.attempt.release != spec.release or spec.release == _last_passed_release(status):
        return []
    rows = {(row.kind, row.name): row for row in status.targets}
    if any((target.kind, target.name) not in rows for target in spec.targets):
        return []
    members = [
        _Member(row, target.expect or Expect(), record)
        for target in spec.targets
        if (record := snapshot.get((row := rows[target.kind, target.name]).key)) and not record.meta.deleted
    ]
    back = [each for each in members if each.has_returned]
    return [each.row.key for each in back] if back and not _has_moved_on(members, back) else []


def _has_moved_on(members: Sequence[_Member], back: Sequence[_Member]) -> bool:
    if any(not has_same_version(each.expect, expect_as_it_is(each.record)) for each in members):
        return True
    others = [each for each in members if not each.is_as_it_passed]
    if any(not each.has_the_releases_images for each in others):
        return True
    # Only a setting was taken back, and the rest of the release stands. That is a fix, and no old image runs.
    return all(each.has_the_releases_images for each in back) and any(e.row.last_passed_fingerprint for e in others)


def _last_passed_release(status: Status) -> str | None:
    """If that pass has left the history, a name that every entry has is taken for it: the labels never change."""
    passed = [entry.release for entry in status.history if entry.outcome is Outcome.PASSED]
    names = {entry.release for entry in status.history}
    return passed[-1] if passed else names.pop() if len(names) == 1 else None
