"""Gives an in-memory gate its checks, so that each is about the pods that its author meant."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.checks import Check
from rolloutgate.api.gate import Gate
from rolloutgate.api.spec import Spec, Target
from rolloutgate.api.text import clip
from rolloutgate.judge.checks import new_pods, validation
from rolloutgate.judge.matching.targets import InvalidSpecError, kind_of, resolve_targets
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot
from rolloutgate.judge.saved import POLICY
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.wait.local_checks import LocalChecks


def with_checks(gate: Gate, given: LocalChecks, manifests: Sequence[Manifest]) -> Gate:
    """Raises ReleaseError."""
    assert isinstance(gate.spec, Spec)
    workloads = [each for each in gate.spec.targets if new_pods.has_serving_pods(kind_of(each))]
    checks = tuple(_for_its_gate(each, given, workloads, manifests) for each in given.checks)
    namespace = _namespace(checks, workloads, gate.namespace)
    targets = tuple(_seen_from(namespace, each, gate.namespace) for each in gate.spec.targets)
    spec = replace(gate.spec, targets=targets, checks=checks, release=given.release)
    gate = replace(gate, namespace=namespace, spec=spec)
    try:
        validation.validate(gate, spec, resolve_targets(gate, spec, Snapshot(), Evidence(), POLICY), None)
    except InvalidSpecError as error:
        raise ReleaseError(str(error)) from None
    return gate


def _for_its_gate(
    check: Check, given: LocalChecks, workloads: Sequence[Target], manifests: Sequence[Manifest]
) -> Check:
    """A gate's check is about that gate's workloads. Another's healthy pods could hide their errors."""
    gate_targets = given.gate_targets.get(check.name)
    if check.target or not gate_targets:
        return check
    if any(each.selector for each in workloads):
        return _among_selected(check, given.gate_name, gate_targets)
    if len(workloads) < 2:
        return check
    own = [each for each in workloads if any(_covers(target, each, manifests) for target in gate_targets)]
    if len(own) == 1:
        return replace(check, target=_title(own[0]))
    if others := [each for each in workloads if each not in own]:
        raise ReleaseError(
            f"check {check.name} is for the workloads of gate {given.gate_name}, and {clip(_title(others[0]))} is not "
            "known to be one. Leave that out, or give the check a target"
        )
    return check


def _among_selected(check: Check, gate_name: str, gate_targets: Sequence[Target]) -> Check:
    """What -l or --all will match is not known yet, so the check must name its workload."""
    try:
        own = [each for each in gate_targets if new_pods.has_serving_pods(kind_of(each))]
    except InvalidSpecError as error:
        raise ReleaseError(f"gate {gate_name}: {error}") from None
    if len(own) != 1 or not own[0].name:
        raise ReleaseError(
            f"check {check.name} is for the workloads of gate {gate_name}, and -l or --all may select others. "
            "Name the workloads, or give the check a target"
        )
    return replace(check, target=_title(own[0]))


def _covers(target: Target, workload: Target, manifests: Sequence[Manifest]) -> bool:
    if target.kind != workload.kind or not target.selector:
        return (target.kind, target.name) == (workload.kind, workload.name)
    same = (each for each in manifests if (each.kind.name, each.name) == (workload.kind, workload.name))
    return any(target.selector.matches(fields.mapping(each.body, "metadata", "labels")) for each in same)


def _namespace(checks: Sequence[Check], workloads: Sequence[Target], default: str) -> str:
    """That of the checked workloads. Only its pods are asked, and `$(namespace)` stands for it."""
    found = {each.namespace or default for each in workloads if any(_is_about(check, each) for check in checks)}
    if len(found) > 1:
        raise ReleaseError(
            f"the checks are about workloads in namespaces {clip(', '.join(sorted(found)))}. "
            "Wait for each namespace by itself, or give each check a target in one of them"
        )
    return found.pop() if found else default


def _is_about(check: Check, workload: Target) -> bool:
    word, _, name = check.target.partition("/")
    return not name or (name == workload.name and new_pods.is_kind(word, kind_of(workload)))


def _seen_from(namespace: str, target: Target, default: str) -> Target:
    own = target.namespace or default
    return replace(target, namespace="" if own == namespace else own)


def _title(workload: Target) -> str:
    return f"{workload.kind}/{workload.name}"
