"""Finds the Services of a release whose selector fits none of its pod templates, as after a typo or a rename."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.api.text import clip
from rolloutgate.releases.files.manifests import Manifest

_POD_NAME = "statefulset.kubernetes.io/pod-name"
_JOB_NAMES = ("job-name", "batch.kubernetes.io/job-name")
_JOB_LABELS = (
    *_JOB_NAMES,
    *("controller-uid", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-completion-index"),
)
# The labels that a kind's controller adds to each pod.
_ADDED = {
    kinds.DEPLOYMENT: ("pod-template-hash",),
    kinds.STATEFUL_SET: (_POD_NAME, "apps.kubernetes.io/pod-index", "controller-revision-hash"),
    kinds.DAEMON_SET: ("controller-revision-hash", "pod-template-generation"),
    kinds.JOB: _JOB_LABELS,
    kinds.CRON_JOB: _JOB_LABELS,
}


class UnmatchedService(NamedTuple):
    """A Service that selects no pod template in the input."""

    service: Manifest
    selector: Mapping[str, str]
    # How the template that comes closest differs, as a sentence. Empty if none shares a key with the selector.
    closest: str

    @property
    def label_selector(self) -> str:
        return ",".join(f"{key}={value}" for key, value in sorted(self.selector.items()))

    def warning(self, also: str = "") -> str:
        """`also` names whatever else was searched, as in " and no pod in namespace shop"."""
        lead = f"{self.service.title} selects {clip(self.label_selector, 400)}"
        return f"{lead}, which matches no pod template in the input{also}{self.closest and '. '}{self.closest}"


class _PodLabels(NamedTuple):
    """The labels of one pod template."""

    owner: Manifest
    labels: Mapping[str, str]

    def misses(self, selector: Mapping[str, str]) -> list[str]:
        """The selector's keys that its pods will not satisfy."""
        # A custom kind's controller may add any label, so it is enough that the template agrees as far as it goes.
        if self.owner.kind not in kinds.BUILT_IN and self.owner.kind.group and selector.keys() & self.labels.keys():
            return [key for key, value in selector.items() if self.labels.get(key, value) != value]
        return [key for key, value in selector.items() if self.labels.get(key) != value and not self._gets(key, value)]

    def _gets(self, key: str, value: str) -> bool:
        kind, name = self.owner.kind, self.owner.name
        if key not in _ADDED.get(kind, ()):
            return False
        if key == _POD_NAME:
            return re.fullmatch(rf"{re.escape(name)}-[0-9]+", value) is not None
        return value == name if key in _JOB_NAMES and kind == kinds.JOB and name else True


def selector_of(manifest: Manifest) -> Mapping[str, str]:
    """Empty unless it is a Service that selects pods. An ExternalName Service ignores its selector."""
    spec = fields.mapping(manifest.body, "spec")
    if manifest.kind != kinds.SERVICE or spec.get("type") == "ExternalName":
        return {}
    return _as_text(fields.mapping(spec, "selector"))


def unmatched(chosen: Sequence[Manifest], manifests: Sequence[Manifest], namespace: str) -> list[UnmatchedService]:
    """Of the Services among `chosen`. `namespace` is where objects that name none go, and is empty if unknown."""
    services = [(each, selector) for each in chosen if (selector := selector_of(each))]
    templates = [each for manifest in manifests for each in _templates(manifest)] if services else []
    found = []
    for service, selector in services:
        place = service.namespace or namespace
        near = [each for each in templates if not place or (each.owner.namespace or namespace) in (place, "")]
        if all(each.misses(selector) for each in near):
            found.append(UnmatchedService(service, selector, _closest(service, selector, near)))
    return found


def _closest(service: Manifest, selector: Mapping[str, str], templates: Sequence[_PodLabels]) -> str:
    related = (each for each in templates if selector.keys() & each.labels.keys())
    best = min(related, key=lambda each: (len(each.misses(selector)), each.owner.name != service.name), default=None)
    if best is None:
        return ""
    has = (f"{key}={best.labels[key]}" if key in best.labels else f"no {key}" for key in best.misses(selector))
    return f"The pods of {best.owner.title} have {clip(', '.join(has), 400)}"


def _templates(manifest: Manifest) -> Iterator[_PodLabels]:
    """A custom kind may keep its templates anywhere in its spec."""
    if manifest.kind == kinds.POD:
        yield _PodLabels(manifest, _as_text(fields.mapping(manifest.body, "metadata", "labels")))
    pending: list[object] = [] if manifest.kind in (kinds.POD, kinds.CRD) else [manifest.body.get("spec")]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            labels = fields.mapping(value, "metadata", "labels")
            if "containers" in fields.mapping(value, "spec") or (labels and manifest.kind not in kinds.BUILT_IN):
                yield _PodLabels(manifest, _as_text(labels))
            pending += value.values()


def _as_text(labels: Mapping[str, object]) -> dict[str, str]:
    """Kubernetes reads a null value as empty."""
    return {key: "" if value is None else str(value) for key, value in labels.items()}
