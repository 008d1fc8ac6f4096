"""Which gate a workload belongs to, and the target that stands for it there."""

import re
from typing import NamedTuple

import msgspec

from rolloutgate.api import adoption, kinds, marks
from rolloutgate.api.gate import digest
from rolloutgate.api.kinds import Kind
from rolloutgate.api.spec import MinReady, Target
from rolloutgate.api.text import clip
from rolloutgate.judge.matching.selections import HOOK_ANNOTATIONS
from rolloutgate.judge.matching.versions import expect_as_it_is
from rolloutgate.judge.objects.records import Meta, PlainRecord, Record
from rolloutgate.judge.objects.workload import Workload

KINDS = (*adoption.BUILT_IN_KINDS, adoption.ROLLOUT)
_BY_OWN_NAME = "metadata.name"


class Group(NamedTuple):
    """The gate that a workload belongs to, if it is adopted."""

    gate: str
    # The label, annotation or field that gave the name.
    grouped_by: str


def group_of(meta: Meta) -> Group:
    annotations = meta.annotations
    names = (
        (annotations.get(adoption.GATE_NAME), adoption.GATE_NAME),
        (annotations.get(marks.HELM_RELEASE), marks.HELM_RELEASE),
        # APPLICATION:GROUP/KIND:NAMESPACE/NAME
        (annotations.get(marks.ARGO_TRACKING, "").partition(":")[0], marks.ARGO_TRACKING),
        (meta.labels.get(adoption.INSTANCE_LABEL), adoption.INSTANCE_LABEL),
    )
    name, source = next(((name, source) for name, source in names if name), (meta.name, _BY_OWN_NAME))
    return Group(_as_gate_name(name), source)


def _as_gate_name(text: str) -> str:
    """The hash keeps `Shop_EU` and `shop-eu` apart, which may be two teams' releases."""
    if kinds.is_gate_name(text):
        return text
    readable = re.sub(r"[^a-z0-9]+", "-", text.lower())[:56].strip("-")
    return f"{readable or 'gate'}-{digest(text)[:6]}"


def why_never_adopted(record: Record) -> str:
    """What keeps it out whatever the policy, to follow `Kind/name: `. Empty if nothing does."""
    controlled = record.controlled if isinstance(record, Workload | PlainRecord) else bool(record.meta.owner)
    return exclusion(record.meta, controlled=controlled)


def exclusion(meta: Meta, *, controlled: bool) -> str:
    """The same, for a workload of which only the metadata have been read."""
    if meta.annotations.get(adoption.IGNORE, "").lower() == "true":
        return f"it is annotated {adoption.IGNORE}"
    if controlled:
        return f"it is controlled by a {clip(meta.owner_kind, 63)}"
    if hook := next((each for each in HOOK_ANNOTATIONS if each in meta.annotations), None):
        return f"it is a hook ({hook})"
    return "it is being deleted" if meta.deleted else ""


def target_of(record: Record) -> Target:
    kind, _, name = record.meta.key
    return Target(
        kind.name,
        "" if kind in kinds.BUILT_IN else kind.api_version,
        name,
        expect=expect_as_it_is(record) or None,
        min_ready=min_ready(record.meta),
    )


def kind_in(target: Target) -> Kind | None:
    """None for a target that adoption would not have written."""
    return next((kind for kind in KINDS if kind.name == target.kind), None)


def min_ready(meta: Meta) -> int | str | None:
    """None unless the annotation is set and valid."""
    text = meta.annotations.get(adoption.MIN_READY)
    if text is None or meta.key.kind == adoption.ROLLOUT:
        return None
    try:
        value: str = msgspec.convert(text.strip(), MinReady)
    except msgspec.ValidationError:
        return None
    return int(value) if value.isdecimal() else value


def annotation_mistake(meta: Meta) -> str:
    """A sentence about an annotation that has no effect. Empty if there is none."""
    if adoption.MIN_READY not in meta.annotations or min_ready(meta) is not None:
        return ""
    why = "it must be a count, a percentage or MaxUnavailable"
    if meta.key.kind == adoption.ROLLOUT:
        why = "a Rollout is judged by its own status"
    return f"The annotation {adoption.MIN_READY} of {title(meta)} is ignored: {why}"


def title(meta: Meta) -> str:
    return f"{meta.key.kind.name}/{meta.name}"
