"""The labels and annotations of adoption, on workloads and on the gates that the operator makes for them."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec
from msgspec import Struct

from rolloutgate.api import kinds
from rolloutgate.api.kinds import Kind, Resource
from rolloutgate.api.marks import ARGO_TRACKING, FLUX_KUSTOMIZATION, HELM_RELEASE, LAST_APPLIED

# On a gate.
ADOPTED_LABEL = "rolloutgate.io/adopted"
ADOPTION_ANNOTATION = "rolloutgate.io/adoption"

# On a workload.
IGNORE = "rolloutgate.io/ignore"
MIN_READY = "rolloutgate.io/min-ready"
GATE_NAME = "rolloutgate.io/gate"
WORKLOAD_ANNOTATIONS = (IGNORE, MIN_READY, GATE_NAME, HELM_RELEASE, ARGO_TRACKING)
INSTANCE_LABEL = "app.kubernetes.io/instance"
# The first that a workload has names its release.
VERSION_LABELS = ("app.kubernetes.io/version", "helm.sh/chart")

ROLLOUT = Kind("argoproj.io/v1alpha1", "Rollout")
ROLLOUTS = Resource(ROLLOUT, "rollouts")
BUILT_IN_KINDS = kinds.WITH_REVISIONS

# Nothing says when a tool has applied the last workload of a release, so this long with no change is taken to.
QUIET_SECONDS = 5


class Adoption(Struct, frozen=True, rename="camel", omit_defaults=True):
    """The annotation on an adopted gate. It lets `wait` find the gate's members without the operator's policies."""

    # The label, annotation or field of the members that gave the gate its name.
    grouped_by: str = ""
    # A member matches one of these. With none, every workload does.
    selectors: tuple[str, ...] = ()
    # Whether Argo Rollouts can be members.
    rollouts: bool = False
    # The members were there before the gate, so its first attempt judges no deployment.
    already_running: bool = False

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


def read_adoption(labels: Mapping[str, str], annotations: Mapping[str, str]) -> Adoption | None:
    """None for a gate of a user's own."""
    if labels.get(ADOPTED_LABEL) != "true" or _was_applied_over(labels, annotations):
        return None
    return _decode(annotations.get(ADOPTION_ANNOTATION, ""))


def _was_applied_over(labels: Mapping[str, str], annotations: Mapping[str, str]) -> bool:
    """A team has committed a gate of this name. An apply merges, so the adopted one's label has stayed on it."""
    applied = annotations.get(LAST_APPLIED)
    if applied is not None and f'"{ADOPTED_LABEL}"' not in applied:
        return True
    return ARGO_TRACKING in annotations or HELM_RELEASE in annotations or FLUX_KUSTOMIZATION in labels


@lru_cache(maxsize=64)
def _decode(text: str) -> Adoption:
    try:
        return msgspec.json.decode(text, type=Adoption)
    except (msgspec.DecodeError, RecursionError):
        return Adoption()  # Someone has edited it, and the operator puts it back.
