"""Leaves out of a record what is read only when a gate targets that very object. Most objects are no gate's target."""

from collections.abc import Mapping

from msgspec.structs import replace

from rolloutgate.api import adoption, kinds
from rolloutgate.api.fields import NOTHING
from rolloutgate.api.spec import Target
from rolloutgate.judge.matching.selections import HOOK_ANNOTATIONS
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.judge.rules.kinds import claim, daemonset

# The annotations that a rule reads. Any other is read only by adoption or by `expect`.
_ALWAYS_KEPT = (*HOOK_ANNOTATIONS, claim.SELECTED_NODE, daemonset.TEMPLATE_GENERATION)
_KEPT_FOR_ADOPTION = (*_ALWAYS_KEPT, *adoption.WORKLOAD_ANNOTATIONS)
# Up to this many are kept as they are, except on pods and on ReplicaSets that have an owner, which are numerous.
_MOST_ANNOTATIONS = 32


def abridge(record: Record) -> Record:
    """Drops annotations, and an owned ReplicaSet's template and selector. Returns a small record as it is."""
    if not _can_be_abridged(record):
        return record
    numerous = isinstance(record, Pod) or _is_revision(record)
    kept = _only(record.meta.annotations, _ALWAYS_KEPT if numerous else _KEPT_FOR_ADOPTION)
    record = replace(record, meta=replace(record.meta, annotations=kept), abridged=True)
    if isinstance(record, Workload) and _is_revision(record):
        return replace(record, template=None, selector=None)
    return replace(record, template=replace(record.template, annotations=NOTHING)) if record.template else record


def needs_whole(record: Record, target: Target) -> bool:
    """Whether this target reads something that `abridge` has left out of the record, or would."""
    return _is_revision(record) or (expects_annotations(target) and (record.abridged or _can_be_abridged(record)))


def expects_annotations(target: Target) -> bool:
    return target.expect is not None and bool(target.expect.annotations or target.expect.pod_annotations)


def _can_be_abridged(record: Record) -> bool:
    if isinstance(record, Pod):
        return bool(record.meta.annotations)
    in_template = record.template.annotations if record.template else NOTHING
    return _is_revision(record) or max(len(record.meta.annotations), len(in_template)) > _MOST_ANNOTATIONS


def _is_revision(record: Record) -> bool:
    return record.meta.key.kind == kinds.REPLICA_SET and bool(record.meta.owner)


def _only(annotations: Mapping[str, str], keys: tuple[str, ...]) -> Mapping[str, str]:
    return {key: annotations[key] for key in keys if key in annotations} or NOTHING
