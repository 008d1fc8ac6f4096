"""Chooses `spec.release` for an adopted gate, whose workloads may each have a version of their own."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from rolloutgate.api.spec import Expect, Spec, Target
from rolloutgate.judge.matching.versions import release_names
from rolloutgate.judge.objects.records import PlainRecord, Record
from rolloutgate.judge.objects.workload import Workload


class _Candidate(NamedTuple):
    """The name that one workload gives the release."""

    name: str
    workload: str
    written: datetime
    # 2 if the name is new, 1 if only something else that the gate expects is, and 0 if nothing is.
    change: int


def release_name(gate_name: str, members: Sequence[tuple[Record, Target]], present: Spec | None) -> str:
    """That of the workload which changed last. The present name stays if no image or version label has changed."""
    earlier = {(each.kind, each.name): each.expect for each in present.targets} if present else {}
    candidates = [
        _candidate(record, target.expect, earlier.get((target.kind, target.name)))
        for record, target in members
        if release_names(target.expect)
    ]
    unchanged = not any(each.change for each in candidates)
    if present and unchanged and any(present.release in release_names(target.expect) for _, target in members):
        return present.release
    # A chart's main workload bears its name, and is applied before a subchart's StatefulSet. Timestamps are whole
    # seconds, so the others often tie.
    votes = Counter(each.name for each in candidates)
    chosen = max(
        sorted(candidates, key=lambda each: each.workload),
        key=lambda each: (each.change, each.workload == gate_name, each.written, votes[each.name]),
        default=None,
    )
    return chosen.name if chosen else ""


def _candidate(record: Record, expect: Expect | None, earlier: Expect | None) -> _Candidate:
    names = release_names(expect)
    new_name = next((each for each in names if each not in release_names(earlier)), None)
    change = 2 if new_name else int(expect != earlier)
    return _Candidate(new_name or names[0], record.meta.name, _last_written(record), change)


def _last_written(record: Record) -> datetime:
    if isinstance(record, Workload):
        return record.template_written or record.meta.created
    return record.changed if isinstance(record, PlainRecord) else record.meta.created
