"""Finds the objects that a gate's entries stand for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rolloutgate.api import kinds, limits, messages
from rolloutgate.api.gate import Gate, digest
from rolloutgate.api.kinds import Key, Kind
from rolloutgate.api.reasons import Reason
from rolloutgate.api.status import TargetStatus
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Finding
from rolloutgate.judge.matching.job_results import JobResults
from rolloutgate.judge.matching.targets import InvalidSpecError, ResolvedTarget
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.snapshot import Access, Availability, Snapshot

_HOOKS = ("helm.sh/hook", "argocd.argoproj.io/hook")

# Rows are told apart by their object, and those that stand for a selector by a hash of it.
RowId = tuple[Key, str]


class MatchedObject(NamedTuple):
    """What gets one row of the status: an object, a deleted Job's stored result, or a target with no object."""

    key: Key
    # Every entry that matches it. It must satisfy them all.
    entries: list[ResolvedTarget]
    record: Record | None = None
    # The row of a Job that has been deleted.
    remembered: TargetStatus | None = None
    # Why there is nothing to examine.
    absence: Finding | None = None
    # Only in the row that stands for a selector with too few matches.
    selector_hash: str = ""

    @property
    def id(self) -> RowId:
        return self.key, self.selector_hash

    @property
    def selected_pod(self) -> bool:
        return self.key.kind == kinds.POD and all(entry.target.selector is not None for entry in self.entries)


def row_id(row: TargetStatus) -> RowId:
    return row.key, "" if row.name else row.fingerprint


def earlier_rows(gate: Gate) -> dict[RowId, TargetStatus]:
    source = gate.status or gate.salvage
    return {row_id(row): row for row in source.targets} if source else {}


def essential_kinds(kind: Kind) -> tuple[Kind, ...]:
    """The other kinds without which this one cannot be judged."""
    if kind == kinds.DEPLOYMENT:
        return kinds.REPLICA_SET, kinds.POD
    return (kinds.POD,) if kind in kinds.WORKLOADS or kind in (kinds.JOB, kinds.CLAIM) else ()


def kinds_needed_by(entry: ResolvedTarget) -> tuple[Kind, ...]:
    return (kinds.ENDPOINT_SLICE,) if entry.target.require_endpoints else essential_kinds(entry.kind)


def match_objects(
    gate: Gate, entries: Sequence[ResolvedTarget], snapshot: Snapshot, results: JobResults
) -> list[MatchedObject]:
    matches: dict[RowId, MatchedObject] = {}
    objects = 0
    for index, entry in enumerate(entries):
        for matched in _matches_of(gate, entry, snapshot, results):
            if matched.id in matches:
                matches[matched.id].entries.append(entry)
                continue
            matches[matched.id] = matched
            objects += bool(matched.key.name)
            if objects > limits.MAX_MATCHES:
                why = f"the gate matches more than the limit of {limits.MAX_MATCHES} objects"
                raise InvalidSpecError(messages.invalid_target(index, f"{why}. Narrow the selector, or split the gate"))
    return list(matches.values())


def live_matches(entry: ResolvedTarget, snapshot: Snapshot) -> list[Record]:
    if entry.target.selector is None:
        record = snapshot.get(entry.key)
        return [record] if record else []
    return list(filter(selectable, snapshot.select(entry.kind, entry.namespace, entry.target.selector)))


def selectable(record: Record) -> bool:
    """A selector skips what comes and goes by itself."""
    if isinstance(record, Pod):
        # A server that has ended, as in a node's shutdown, is left lying by the controller that replaces it.
        replaced = not record.active and record.restart_policy == "Always" and record.meta.owner
        if record.meta.deleted or record.evicted or replaced:
            return False
    if isinstance(record, Job) and record.meta.owner_kind == kinds.CRON_JOB.name:
        return False
    return not any(hook in record.meta.annotations for hook in _HOOKS)


def _matches_of(gate: Gate, entry: ResolvedTarget, snapshot: Snapshot, results: JobResults) -> Iterator[MatchedObject]:
    target = entry.target
    placeholder = MatchedObject(entry.key, [entry], selector_hash="" if target.name else digest(target.selector))
    if unread := _unread(entry, snapshot):
        # Keep a row for each object that the selector had, with all that is remembered of it.
        rows = {} if target.name else earlier_rows(gate)
        known = [
            MatchedObject(key, [entry], absence=unread) for key, _ in rows if key.name and key[:2] == entry.key[:2]
        ]
        yield from known
        if placeholder.id in rows or not known:
            yield placeholder._replace(absence=unread)
        return
    if entry.availability.access is Access.NOT_INSTALLED:
        if target.min_matches or entry.availability.meant:
            yield placeholder._replace(absence=_not_installed(entry))
        return
    records = live_matches(entry, snapshot)
    remembered: list[TargetStatus] = []
    if entry.kind == kinds.JOB:
        records += [job for job in results.departed(entry) if target.name or selectable(job)]
        remembered = results.remembered(entry, records)
    if target.min_matches == 0:
        records = [each for each in records if not each.meta.deleted or (isinstance(each, Job) and each.finished)]
    found = [MatchedObject(record.meta.key, [entry], record) for record in records]
    found += [MatchedObject(row.key, [entry], remembered=row) for row in remembered]
    yield from sorted(found, key=lambda matched: matched.key.name)
    if len(found) < target.min_matches:
        yield placeholder._replace(absence=Finding(Reason.NOT_FOUND, _too_few(entry, len(found))))


def _too_few(entry: ResolvedTarget, found: int) -> str:
    if entry.target.selector is None:
        return "it does not exist"
    selector = clip(str(entry.target.selector)) or "{}"
    return f"selector {selector} matches {found}, and minMatches is {entry.target.min_matches}"


def _not_installed(entry: ResolvedTarget) -> Finding:
    meant = entry.availability.meant
    remedy = f"Did you mean apiVersion {clip(meant.api_version)}?" if meant else "Install its CustomResourceDefinition"
    return Finding(
        Reason.KIND_NOT_INSTALLED, f"the cluster does not serve it in {clip(entry.kind.api_version)}. {remedy}"
    )


def _unread(entry: ResolvedTarget, snapshot: Snapshot) -> Finding | None:
    others = (snapshot.availability(kind, entry.namespace) for kind in kinds_needed_by(entry))
    for availability in (entry.availability, *others):
        if availability.access not in (Access.READABLE, Access.NOT_INSTALLED):
            return _why_unread(availability, entry)
    return None


def _why_unread(availability: Availability, entry: ResolvedTarget) -> Finding:
    resource = availability.resource
    if availability.access is Access.FORBIDDEN and resource:
        where = f"in namespace {entry.namespace}" if entry.namespace else "at cluster scope"
        rule = f'{{apiGroups: ["{resource.kind.group}"], resources: ["{resource.plural}"], verbs: [get, list, watch]}}'
        return Finding(Reason.FORBIDDEN, f"reading {resource.qualified} {where} is forbidden. Add the RBAC rule {rule}")
    what = resource.qualified if resource else clip(entry.kind.api_version)
    return Finding(Reason.UNREADABLE, f"{what} cannot be read: {clip(availability.detail) or 'no answer yet'}")
