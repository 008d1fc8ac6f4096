"""What a row remembers of its workload's last two passes: where `undo` goes, and how a rollback is recognised."""

from typing import TypeGuard

from msgspec.structs import replace

from rolloutgate.api import kinds
from rolloutgate.api.gate import digest
from rolloutgate.api.kinds import Kind
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import PreviousPass, TargetStatus
from rolloutgate.judge.matching.matches import MatchedObject
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.workload import ARGO_ROLLOUT, fingerprint_without_restart


def can_roll_back(kind: Kind) -> bool:
    return kind in kinds.WITH_REVISIONS or (kind.group, kind.name) == ARGO_ROLLOUT


def expect_hash(matched: MatchedObject) -> str:
    """Empty if nothing is expected of the object."""
    expects = [entry.target.expect for entry in matched.entries if entry.target.expect]
    return digest(expects) if expects else ""


def release_hash(matched: MatchedObject, spec: Spec) -> str:
    """Stays the same for as long as the gate describes one release of the object. Empty with no `expect`."""
    expect = expect_hash(matched)
    return expect and digest([expect, spec.release, spec.source])


def is_as_it_passed(row: TargetStatus, record: Record) -> bool:
    return "" != fingerprint_without_restart(record) in (row.last_passed_fingerprint, row.unproven_fingerprint)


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
        unproven_fingerprint=earlier.unproven_fingerprint,
        release_fingerprint=earlier.release_fingerprint,
        release_hash=earlier.release_hash,
    )


def note_release(row: TargetStatus, matched: MatchedObject, record: Record, spec: Spec) -> TargetStatus:
    """For a workload that meets its `expect`. Only one that has been the release can be rolled back from it."""
    return replace(
        row, release_fingerprint=fingerprint_without_restart(record), release_hash=release_hash(matched, spec)
    )


def remember(row: TargetStatus, matched: MatchedObject, attempt: int, *, proven: bool) -> TargetStatus:
    """For when the whole gate passes. A revision that is not `proven` takes the place of none that was."""
    record = matched.record
    revision = row.revision if proven and row.revision else row.last_passed_revision
    if matched.key.kind == kinds.JOB:
        return replace(row, last_passed_fingerprint=job_fingerprint(row.uid))
    if record is None or not can_roll_back(matched.key.kind):
        return replace(row, last_passed_revision=revision)
    fingerprint, previous = fingerprint_without_restart(record), row.previous_pass
    if row.last_passed_revision and not proven:
        return replace(row, unproven_fingerprint="" if fingerprint == row.last_passed_fingerprint else fingerprint)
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
        unproven_fingerprint="",
    )


def forget_all_but_revision(row: TargetStatus) -> TargetStatus:
    nothing = TargetStatus(row.api_version, row.kind, row.state, row.reason)
    return carry_over(row, replace(nothing, last_passed_revision=row.last_passed_revision), None)


def job_fingerprint(uid: str) -> str:
    """Tells the Job that was there at the last pass from one that has run since under the same name."""
    return digest(uid)
