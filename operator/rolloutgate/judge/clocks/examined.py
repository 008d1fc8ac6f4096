"""Runs the rules on each matched object, and pairs the finding with what the previous status remembers of it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.api.status import TargetStatus
from rolloutgate.judge.finding import Finding
from rolloutgate.judge.matching.matches import MatchedObject, RowId


class ExaminedTarget(NamedTuple):
    subject: MatchedObject
    finding: Finding
    # The facts of the object and the finding's reason, with no clock or verdict.
    row: TargetStatus
    # Its row from earlier in this attempt, unless the object has changed since.
    before: TargetStatus | None
    # When its clocks began.
    start: datetime


def replaced_pod_row(subjects: Sequence[MatchedObject], earlier: Mapping[RowId, TargetStatus]) -> TargetStatus | None:
    """The worst row that a selector of pods has just lost. Whatever takes its place takes on its state and clocks."""
    present = {subject.id for subject in subjects if subject.key.kind == kinds.POD}
    gone = (row for key, row in earlier.items() if key[0].kind == kinds.POD and key not in present) if present else ()
    return max(gone, key=lambda row: (row.state.severity, bool(row.empty_since), bool(row.short_since)), default=None)
