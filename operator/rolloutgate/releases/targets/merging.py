"""Carries what a person wrote in a gate's targets over to the targets that are generated for it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from rolloutgate.api import fields, kinds
from rolloutgate.api.kinds import Kind
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Target
from rolloutgate.api.text import clip, object_title
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.skew import IF_NEWER, may_be_newer
from rolloutgate.releases.warn import Warn

# One item of `spec.targets`, as JSON.
Entry = dict[str, Any]

_EXPECTED_MAPS = ("labels", "annotations", "podLabels", "podAnnotations")


class _Identity(NamedTuple):
    """The object that an entry names."""

    # None for a custom kind with no apiVersion.
    group: str | None
    kind: str
    namespace: str
    name: str


def merged(
    generated: Sequence[Entry], earlier: Manifest, namespace: str, sources: Sequence[Manifest], warn: Warn
) -> list[Entry]:
    """Each generated entry, with all but the `expect` of the entry that names the same object in the gate `earlier`.

    `namespace` is the gate's. `sources` are the manifests that the entries were generated from, in the same order.
    """
    lead = f"{earlier.place}: {earlier.title}"
    written = fields.mapping(earlier.body, "spec").get("targets") or []
    if not isinstance(written, list):
        warn(f"{lead}: dropped spec.targets, which is not a list")
        written = []
    matched, dropped = _pair(written, generated, namespace, lead)
    if dropped:
        warn(f"{lead}: dropped targets that name none of the objects chosen from the input: {', '.join(dropped)}")
    entries, lost = list(generated), []
    for index, before in sorted(matched.items()):
        title = _title(before, namespace)
        entries[index] = _combine(before, generated[index], sources[index] if sources else None)
        _check(entries[index], f"{lead}: the target {title}")
        if parts := list(_no_longer_expected(before, entries[index])):
            lost.append(f"{', '.join(parts)} of {title}")
    if lost:
        warn(f"{lead}: expect is generated afresh, which drops {'; '.join(lost)}")
    return entries


def _pair(
    written: Sequence[object], generated: Sequence[Entry], namespace: str, lead: str
) -> tuple[dict[int, Entry], list[str]]:
    """The written entries by the index of their generated one, and the titles of those that have none."""
    indexes: dict[_Identity | None, list[int]] = {}
    for index, each in enumerate(generated):
        if identity := _identity(each, namespace):
            for key in {identity, identity._replace(group=None)}:
                indexes.setdefault(key, []).append(index)
    matched: dict[int, Entry] = {}
    dropped = []
    for position, entry in enumerate(written):
        if not isinstance(entry, dict) or not fields.text(entry, "kind"):
            dropped.append(f"spec.targets[{position}] (it has no kind)")
            continue
        identity, title = _identity(entry, namespace), _title(entry, namespace)
        found = indexes.get(identity, [])
        if not found:
            dropped.append(title if identity or entry.get("selector") is not None else f"{title} (it is malformed)")
        elif identity and identity.group is None and len(found) > 1:
            raise ReleaseError(f"{lead}: the target {title} fits objects of several API groups. Give it an apiVersion")
        elif matched.setdefault(found[0], entry) != entry:
            raise ReleaseError(f"{lead}: the target {title} is named twice. Merge the two entries")
    return matched, dropped


def _identity(entry: Entry, gate_namespace: str) -> _Identity | None:
    """None for a selector, or if a field that names the object is not text."""
    values = [entry.get(field) or "" for field in ("apiVersion", "kind", "namespace", "name")]
    api_version, kind, namespace, name = values
    if not name or not all(isinstance(each, str) for each in values):
        return None
    group = Kind(api_version, kind).group if api_version else None
    built_in = kinds.spelled(kind)
    if built_in and group in (None, built_in.kind.group):
        return _Identity(built_in.kind.group, kind, (namespace or gate_namespace) if built_in.namespaced else "", name)
    return _Identity(group, kind, namespace or gate_namespace, name)


def _title(entry: Entry, gate_namespace: str) -> str:
    kind, name, namespace = (str(entry.get(field) or "") for field in ("kind", "name", "namespace"))
    title = object_title(kind, name, namespace, relative_to=gate_namespace)
    if name or entry.get("selector") is None:
        return title
    try:
        return f"{title} by selector {clip(str(msgspec.convert(entry['selector'], Selector))) or '{}'}"
    except msgspec.ValidationError:
        return f"{title} by selector"


def _combine(before: Entry, generated: Entry, source: Manifest | None) -> Entry:
    kept = {field: value for field, value in before.items() if field != "expect" and value not in (None, "")}
    # What is generated wins: a custom kind's apiVersion follows its manifest, and --require-endpoints its flag.
    entry = {**kept, **generated}
    # An older operator refuses expect.release, so only an entry that already had it gets it.
    if source and source.is_gate and fields.mapping(before, "expect").get("release") is not None:
        release = fields.mapping(source.body, "spec").get("release")
        if not isinstance(release, str | None):
            raise ReleaseError(f"{source.place}: the release of {source.title} is not text. Put it in quotes")
        if release:
            entry["expect"] = {**entry.get("expect", {}), "release": release}
    return {field: entry[field] for field in (*Target.__struct_encode_fields__, *entry) if field in entry}


def _check(entry: Entry, lead: str) -> None:
    """The whole gate is validated later, but by then a mistake has an index that the input does not show."""
    try:
        msgspec.convert(entry, Target)
    except msgspec.ValidationError as error:
        why = clip(str(error).replace("`$.", "`"), 400)
        raise ReleaseError(f"{lead} is invalid: {why}" + (f". {IF_NEWER}" if may_be_newer(why) else "")) from None


def _no_longer_expected(before: Entry, after: Entry) -> Iterator[str]:
    """The parts of `expect` that have no successor. One whose value has changed is not among them."""
    now = fields.mapping(after, "expect")
    for field, value in fields.mapping(before, "expect").items():
        if field in _EXPECTED_MAPS and isinstance(value, Mapping):
            yield from (clip(f"{field}[{key}]") for key in value if key not in fields.mapping(now, field))
        elif value and field not in now:
            yield clip(str(field))
