"""Finds the Helm and Argo CD hooks whose failure a generated gate would not show."""

from collections.abc import Sequence

from rolloutgate.api import fields, kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Kind
from rolloutgate.judge.matching.selections import HOOK_ANNOTATIONS
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.targets.targeting import TargetFilter
from rolloutgate.releases.warn import Warn

_RUN_PODS = kinds.WORKLOADS | {kinds.JOB, kinds.POD}
# These run on request, on deletion, after a failure or never, so no release depends on them.
_OUTSIDE_A_RELEASE = frozenset(
    {"test", "test-success", "test-failure", "pre-delete", "post-delete", "PreDelete", "PostDelete", "SyncFail", "Skip"}
)


def phases_of(manifest: Manifest) -> set[str]:
    """When a hook runs, in the words of either tool. Empty for any other object."""
    return _phases(fields.mapping(manifest.body, "metadata", "annotations"))


def is_outside_a_release(annotations: Json) -> bool:
    """Whether they mark a hook that no release runs, such as a test."""
    phases = _phases(annotations)
    return bool(phases) and phases <= _OUTSIDE_A_RELEASE


def _phases(annotations: Json) -> set[str]:
    lists = (fields.text(annotations, key) for key in HOOK_ANNOTATIONS)
    return {phase.strip() for each in lists for phase in each.split(",")} - {""}


def warn_of_left_out(manifests: Sequence[Manifest], choice: TargetFilter, warn: Warn) -> None:
    """Says nothing of a hook that --include or --exclude names."""
    hooks = [
        each
        for each in manifests
        if phases_of(each) - _OUTSIDE_A_RELEASE and _can_fail(each.kind) and not choice.mentions(each)
    ]
    if hooks:
        titles = ", ".join(dict.fromkeys(each.title for each in hooks))
        warn(
            f"left out hooks, so the gate can pass though one has failed: {titles}. "
            "Check the result of Helm or of the sync too. --exclude silences this"
        )


def _can_fail(kind: Kind) -> bool:
    """Any custom kind may, as an Argo Workflow does. Of Kubernetes' own, only those that run pods."""
    custom = "." in kind.group and not kind.group.endswith(".k8s.io")
    return custom or kind in _RUN_PODS
