"""Makes a gate out of flags, and objects or files."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rolloutgate.api import kinds, limits, messages
from rolloutgate.api.gate import Gate
from rolloutgate.api.spec import MinReady, Spec, Target, UpdatedPods
from rolloutgate.api.text import clip
from rolloutgate.judge.matching.targets import InvalidSpecError, kind_of, resolve_targets
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot
from rolloutgate.judge.saved import POLICY
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.namespaces import valid_namespace
from rolloutgate.releases.targets import targeting
from rolloutgate.releases.warn import Warn, log_warning


class GateSettings(NamedTuple):
    """The flags of `wait` that stand for a gate's fields. Each is None or False unless given."""

    stable: timedelta | None = None
    failure_grace: timedelta | None = None
    progress_deadline: timedelta | None = None
    min_ready: str | None = None
    updated_pods: UpdatedPods | None = None
    wait_for_old_pods: bool = False
    ready_when: str | None = None
    failed_when: str | None = None
    require_endpoints: bool = False

    def given(self) -> dict[str, bool]:
        return {_flag(name): value is not None and value is not False for name, value in self._asdict().items()}


def targets_in(
    manifests: Sequence[Manifest],
    namespace: str,
    choice: targeting.TargetFilter,
    *,
    ignore_registry: bool,
    require_endpoints: bool = False,
    warn: Warn = log_warning,
) -> list[Target]:
    chosen = targeting.choose(manifests, choice, warn=warn)
    if not chosen:
        raise ReleaseError("the input has nothing that rolls out")
    for each in chosen:
        valid_namespace(each.namespace)
    return [
        targeting.target_of(each, namespace, ignore_registry=ignore_registry, require_endpoints=require_endpoints)
        for each in chosen
    ]


def gate_for(targets: Sequence[Target], namespace: str, settings: GateSettings) -> Gate:
    """It has no name, which tells it from a gate in the cluster."""
    if len(targets) > limits.MAX_MATCHES:
        raise ReleaseError(f"these are {len(targets)} objects, and the limit is {limits.MAX_MATCHES}")
    _check(settings)
    clocks = {
        f"{name}_seconds": math.ceil(value.total_seconds())
        for name, value in settings._asdict().items()
        if isinstance(value, timedelta)
    }
    gate = Gate(namespace=namespace, name="", spec=Spec(targets=tuple(targets)))
    try:
        spec = replace(Spec(targets=tuple(_with_settings(target, settings) for target in targets)), **clocks)
        resolve_targets(gate, spec, Snapshot(), Evidence(), POLICY)
    except InvalidSpecError as error:
        raise ReleaseError(name_invalid_target(str(error), gate)) from None
    return replace(gate, spec=spec)


def namespaces_of(targets: Sequence[Target], default: str) -> set[str]:
    """Those that the targets live in. A custom kind is taken to be namespaced."""
    resources = ((each, kinds.BUILT_IN.get(kind_of(each))) for each in targets)
    return {each.namespace or default for each, resource in resources if resource is None or resource.namespaced}


def name_invalid_target(message: str, gate: Gate) -> str:
    """Names the target as KIND/NAME. The judge gives its index in a spec, which this user never wrote."""
    index, why = messages.split_invalid_target(message)
    if index is not None and isinstance(gate.spec, Spec):
        target = gate.spec.targets[index]
        return f"{target.kind}/{target.name}: {why}" if target.name else f"{target.kind}: {why}"
    return message


def _with_settings(target: Target, settings: GateSettings) -> Target:
    target = replace(target, ready_when=settings.ready_when, failed_when=settings.failed_when)
    if kind_of(target) not in kinds.WORKLOADS:
        return target
    return replace(
        target,
        min_ready=settings.min_ready,
        updated_pods=settings.updated_pods or target.updated_pods,
        wait_for_old_pods=settings.wait_for_old_pods,
    )


def _check(settings: GateSettings) -> None:
    if settings.progress_deadline is not None and not settings.progress_deadline:
        raise ReleaseError("--progress-deadline must be at least 1s")
    for name in ("ready_when", "failed_when"):
        expression = getattr(settings, name)
        if expression is not None and not 0 < len(expression) <= limits.MAX_EXPRESSION_LENGTH:
            raise ReleaseError(f"{_flag(name)} takes 1 to {limits.MAX_EXPRESSION_LENGTH} characters")
    try:
        msgspec.convert(settings.min_ready, MinReady | None)
    except msgspec.ValidationError:
        given = clip(repr(settings.min_ready), 40)
        raise ReleaseError(f"--min-ready: {given} is not a count, a percentage or MaxUnavailable") from None


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
