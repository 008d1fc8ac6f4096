"""Which targets of a gate cannot be read. A gate that has a verdict keeps it then, so its status does not say."""

from collections.abc import Iterator
from typing import NamedTuple

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Kind
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.matching.matches import kinds_needed_by
from rolloutgate.judge.matching.selections import Selections
from rolloutgate.judge.matching.targets import InvalidSpecError, Policy, ResolvedTarget, resolve_targets
from rolloutgate.judge.objects.records import Unreadable
from rolloutgate.judge.objects.snapshot import Access, Evidence, Snapshot


class UnreadTarget(NamedTuple):
    """A target that cannot be read, and why."""

    reason: Reason
    message: str
    # The kind that cannot be watched. None if one object is at fault.
    kind: Kind | None = None


def unread_targets(gate: Gate, snapshot: Snapshot, policy: Policy) -> tuple[UnreadTarget, ...]:
    if isinstance(gate.spec, str) or gate.spec.suspend:
        return ()
    try:
        entries = resolve_targets(gate, gate.spec, snapshot, Evidence(), policy)
    except InvalidSpecError:
        return ()
    selections = Selections(snapshot)
    return tuple(each for entry in entries for each in _unread(entry, snapshot, selections))


def _unread(entry: ResolvedTarget, snapshot: Snapshot, selections: Selections) -> Iterator[UnreadTarget]:
    title = f"{entry.kind.name}/{entry.target.name}" if entry.target.name else f"{entry.kind.name} by selector"
    for kind in (entry.kind, *kinds_needed_by(entry)):
        access, resource, detail, _ = snapshot.availability(kind, entry.namespace)
        what = resource.qualified if resource else kind.api_version
        if access is Access.FORBIDDEN:
            yield UnreadTarget(Reason.FORBIDDEN, f"{title}: reading {what} is forbidden", kind)
            return
        if access is Access.FAILING:
            yield UnreadTarget(Reason.UNREADABLE, f"{title}: {what} cannot be read: {clip(detail)}", kind)
            return
    for record in selections.of(entry).new:
        if isinstance(record, Unreadable):
            yield UnreadTarget(Reason.UNREADABLE, f"{entry.kind.name}/{record.meta.name}: {record.why}")
