"""A gate's spec. The defaults live here, not in the CRD, so that an unset field stays unset in Git and in etcd."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rolloutgate.api import limits
from rolloutgate.api.checks import Checks
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec_part import Deadline, Seconds, SpecPart

Expression = Annotated[str, Meta(min_length=1, max_length=limits.MAX_EXPRESSION_LENGTH)]
# No part of the path is only dots, so none can lead out of the repository's URL.
REPOSITORY = r"^\.*[-A-Za-z0-9_][-A-Za-z0-9_.]*(/\.*[-A-Za-z0-9_][-A-Za-z0-9_.]*)+\Z"
COMMIT = r"^[0-9a-fA-F]{7,64}\Z"
MAX_UNAVAILABLE = "MaxUnavailable"
MinReady = (
    Annotated[int, Meta(ge=0, le=2**31 - 1)]
    | Annotated[str, Meta(pattern=r"^((100|[1-9]?[0-9])%|[0-9]{1,9}|MaxUnavailable)\Z")]
)


class AfterPass(StrEnum):
    """`spec.afterPass`: whether a gate that has passed can turn Degraded."""

    MONITOR = "Monitor"
    HOLD = "Hold"


class UpdatedPods(StrEnum):
    """`updatedPods`: how many of a workload's pods must be of its current revision."""

    PER_STRATEGY = "PerStrategy"
    ALL = "All"
    ANY = "Any"


class ExpectedContainer(SpecPart, frozen=True):
    """A container's name, and the image that it must have."""

    name: Annotated[str, Meta(min_length=1, max_length=63)]
    image: Annotated[str, Meta(min_length=1, max_length=512)]


class Expect(SpecPart, frozen=True):
    """`expect`: what tells this release's object from an earlier one's."""

    containers: tuple[ExpectedContainer, ...] = ()
    init_containers: tuple[ExpectedContainer, ...] = ()
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    pod_labels: dict[str, str] = {}
    pod_annotations: dict[str, str] = {}
    ignore_registry: bool = False
    # Only of a RolloutGate: its `spec.release`.
    release: Annotated[str, Meta(max_length=limits.MAX_RELEASE_LENGTH)] = ""

    @property
    def about_pods(self) -> bool:
        return bool(self.containers or self.init_containers or self.pod_labels or self.pod_annotations)

    def __bool__(self) -> bool:
        return self.about_pods or bool(self.labels or self.annotations or self.release)


class IgnoreNodes(SpecPart, frozen=True):
    """`ignoreNodes`: the nodes that a DaemonSet's rollout may leave out."""

    not_ready: bool = False
    cordoned: bool = False
    younger_than_seconds: Seconds = 0


class Target(SpecPart, frozen=True):
    """One entry of `spec.targets`: an object by name, or several by selector."""

    kind: Annotated[str, Meta(min_length=1, max_length=63)]
    api_version: Annotated[str, Meta(max_length=128)] = ""
    name: Annotated[str, Meta(max_length=253)] = ""
    selector: Selector | None = None
    min_matches: Annotated[int, Meta(ge=0, le=limits.MAX_MATCHES)] = 1
    namespace: Annotated[str, Meta(max_length=63)] = ""
    expect: Expect | None = None
    min_ready: MinReady | None = None
    updated_pods: UpdatedPods = UpdatedPods.PER_STRATEGY
    ignore_nodes: IgnoreNodes | None = None
    wait_for_old_pods: bool = False
    ready_when: Expression | None = None
    failed_when: Expression | None = None
    require_endpoints: bool = False

    @property
    def expressions(self) -> tuple[str, ...]:
        return tuple(text for text in (self.failed_when, self.ready_when) if text)


class Source(SpecPart, frozen=True):
    """`spec.source`: the commit that this release was made from."""

    repository: Annotated[str, Meta(max_length=limits.MAX_REPOSITORY_LENGTH, pattern=REPOSITORY)]
    commit: Annotated[str, Meta(max_length=64, pattern=COMMIT)]


class Spec(SpecPart, frozen=True):
    """A gate's `spec`. docs/gate.md describes each field."""

    targets: Annotated[tuple[Target, ...], Meta(min_length=1, max_length=limits.MAX_TARGETS)]
    release: Annotated[str, Meta(max_length=limits.MAX_RELEASE_LENGTH)] = ""
    stable_seconds: Seconds = 10
    failure_grace_seconds: Seconds = 60
    progress_deadline_seconds: Deadline = 600
    deadline_seconds: Deadline | None = None
    degraded_after_seconds: Seconds = 120
    after_pass: AfterPass = AfterPass.MONITOR
    suspend: bool = False
    checks: Checks = ()
    source: Source | None = None
