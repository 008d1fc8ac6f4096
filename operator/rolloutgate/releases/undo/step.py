"""One workload's part of an undo."""

from typing import NamedTuple

from rolloutgate.api.kinds import Key
from rolloutgate.releases.revisions import Revision, RevisionHistory


class UndoStep(NamedTuple):
    """A workload, and the revision that it returns to."""

    title: str
    # The workload as it was read, with all its revisions.
    lineage: RevisionHistory
    to: Revision
    # The workload's own annotations that change too. None removes one.
    annotations: dict[str, str | None]

    @property
    def key(self) -> Key:
        return self.lineage.workload.meta.key

    @property
    def current(self) -> Revision | None:
        return next(filter(self.lineage.is_current, reversed(self.lineage.revisions)), None)
