"""What a gate's entries match, with each object handled once however many of their selectors overlap."""

from collections.abc import Hashable, Set
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.judge.matching.targets import ResolvedTarget
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Snapshot

HOOK_ANNOTATIONS = ("helm.sh/hook", "argocd.argoproj.io/hook")


class Selection(NamedTuple):
    """The objects that one entry matches."""

    names: Set[str]
    # Those that no earlier entry of its group has matched, by name.
    new: list[Record]


class Selections:
    """Matches one entry after another. The caller puts those for which it would do the same work in one group."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        # By kind, namespace and group: the names that have been matched, and those that a selector skips.
        self._seen: dict[Hashable, tuple[set[str], set[str]]] = {}

    def of(self, entry: ResolvedTarget, group: Hashable = None) -> Selection:
        """Leaves out an optional target that is being deleted, unless it is a Job with a result."""
        selector, optional = entry.target.selector, entry.target.min_matches == 0
        if selector is None:
            record = self._snapshot.get(entry.key)
            if record is None or (optional and is_leaving(record)):
                return Selection(frozenset(), [])
            return Selection({entry.target.name}, [record])
        matched, skipped = self._seen.setdefault((entry.kind, entry.namespace, optional, group), (set(), set()))
        names = self._snapshot.select_names(entry.kind, entry.namespace, selector)
        new = []
        for record in self._snapshot.named(entry.kind, entry.namespace, names - matched - skipped):
            if selectable(record) and not (optional and is_leaving(record)):
                matched.add(record.meta.name)
                new.append(record)
            else:
                skipped.add(record.meta.name)
        return Selection(names - skipped if skipped else names, new)


def selectable(record: Record) -> bool:
    """A selector skips what comes and goes by itself."""
    if isinstance(record, Pod):
        # A server that has ended, as in a node's shutdown, is left lying by the controller that replaces it.
        replaced = not record.active and record.restart_policy == "Always" and record.meta.owner
        if record.meta.deleted or record.evicted or replaced:
            return False
    if isinstance(record, Job) and record.meta.owner_kind == kinds.CRON_JOB.name:
        return False
    return record.meta.annotations.keys().isdisjoint(HOOK_ANNOTATIONS)


def is_leaving(record: Record) -> bool:
    return record.meta.deleted is not None and not (isinstance(record, Job) and record.finished)
