"""What a row remembers of its workload's last two passes: where `undo` goes, and how a rollback is recognised."""

from typing import TypeGuard

from msgspec.structs import replace

from rolloutgate.api import kinds
from rolloutgate.api.gate import digest
from rolloutgate.api.kinds import Kind
from rolloutgate.api.status import PreviousPass, TargetStatus
from rolloutgate.judge.matching.matches import MatchedObject
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.workload import ARGO_ROLLOUT, fingerprint_without_restart

_WITH_REVISIONS = (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET)


def can_roll_back(kind: Kind) -> bool:
    return kind in _WITH_REVISIONS or (kind.group, kind.name) == ARGO_ROLLOUT


def expect_hash(matched: MatchedObject) -> str:
    """Empty if nothing is expected of the object."""
    expects = [entry.target.expect for entry in matched.entries if entry.target.expect]
    return digest(expects) if expects else ""


def is_as_it_passed(row: TargetStatus, record: Record) -> bool:
    return "" != row.last_passed_fingerprint == fingerprint_without_restart(record)


def is_previous_pass(previous: PreviousPass | None, record: Record) -> TypeGuard[PreviousPass]:
    return previous is not None and "" != previous.fingerprint == fingerprint_without_restart(record)


def carry_over(row: TargetStatus, earlier: TargetStatus, record: Record | None) -> TargetStatus:
    """A workload that goes back to its previous pass gives up the last one, so that no undo can return to that."""
    previous = earlier.previous_pass
    last = earlier.last_passed_revision, earlier.last_passed_fingerprint, earlier.last_passed_expect
    if record and is_previous_pass(previous, record) and not is_as_it_passed(earlier, record):
        last = previous.revision, previous.fingerprint, previous.expect
    revision, fingerprint, expect = last
    return replace(
        row,
        last_passed_revision=revision,
        last_passed_fingerprint=fingerprint,
        last_passed_expect=expect,
        previous_pass=earlier.previous_pass,
    )


def remember(row: TargetStatus, matched: MatchedObject, attempt: int, *, proven: bool) -> TargetStatus:
    """For when the whole gate passes. A revision that is not `proven` takes the place of none that was."""
    record = matched.record
    revision = row.revision if proven and row.revision else row.last_passed_revision
    if matched.key.kind == kinds.JOB:
        return replace(row, last_passed_fingerprint=job_fingerprint(row.uid))
    if record is None or not can_roll_back(matched.key.kind) or (row.last_passed_revision and not proven):
        return replace(row, last_passed_revision=revision)
    fingerprint, previous = fingerprint_without_restart(record), row.previous_pass
    # A restart is a new revision of the same release. A status that an earlier version wrote cannot tell.
    if row.last_passed_fingerprint not in ("", fingerprint) or (
        not row.last_passed_fingerprint and row.last_passed_revision not in ("", revision)
    ):
        previous = PreviousPass(attempt, row.last_passed_revision, row.last_passed_fingerprint, row.last_passed_expect)
    return replace(
        row,
        last_passed_revision=revision,
        last_passed_fingerprint=fingerprint,
        last_passed_expect=expect_hash(matched),
        previous_pass=previous,
    )


def job_fingerprint(uid: str) -> str:
    """Tells the Job that was there at the last pass from one that has run since under the same name."""
    return digest(uid)
