"""Writes a gate for a release's manifests, and makes sure that the API server and the operator would accept it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rolloutgate.api import fields, kinds, limits
from rolloutgate.api.gate import read_gate
from rolloutgate.api.spec import Source, Target
from rolloutgate.api.text import clip
from rolloutgate.judge.checks import validation
from rolloutgate.judge.matching.targets import InvalidSpecError, Policy, resolve_targets
from rolloutgate.judge.objects.snapshot import Evidence, Snapshot
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.namespaces import NAMESPACE
from rolloutgate.releases.skew import IF_NEWER, may_be_newer
from rolloutgate.releases.targets import hooks, merging, service_selectors, stamps, sync_waves, targeting
from rolloutgate.releases.warn import Warn, log_warning

_FULL_SHA = 40
# The CRD's bounds that the spec's types leave to the API server.
_PATTERNS = {
    "name": re.compile(r"[A-Za-z0-9][-A-Za-z0-9_.:@]*"),
    "apiVersion": re.compile(r"([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[a-z]([-a-z0-9]*[a-z0-9])?"),
    "namespace": NAMESPACE,
}


class GeneratedGate(NamedTuple):
    """A gate's manifest, and what must be applied with it."""

    gate: dict[str, Any]
    # With stamps, the rest of the input with each workload stamped. Otherwise empty.
    others: list[dict[str, Any]]


def generate_gate(
    name: str,
    manifests: Sequence[Manifest],
    choice: targeting.TargetFilter,
    *,
    namespace: str,
    release: str | None,
    stamp: bool,
    ignore_registry: bool,
    require_endpoints: bool,
    warn: Warn,
    repository: str | None = None,
    commit: str | None = None,
) -> GeneratedGate:
    """The options are the flags of `rolloutgate generate`."""
    same_name = [each for each in manifests if each.is_gate and each.name == name]
    chosen = targeting.choose(manifests, choice, warn=warn)
    namespace = targeting.gate_namespace([*chosen, *same_name], namespace)
    earlier = next((each for each in same_name if each.namespace in ("", namespace)), None)
    # `--include RolloutGate` means the other gates.
    chosen = targeting.within_reach([each for each in chosen if each is not earlier], namespace, choice, warn=warn)
    hooks.warn_of_left_out([each for each in manifests if each is not earlier], choice, warn)
    for unmatched in service_selectors.unmatched(chosen, manifests, namespace):
        warn(unmatched.warning())
    if not release and earlier and isinstance(spec := earlier.body.get("spec"), dict):
        release = spec.get("release")
    final = stamps.stamped(chosen, release or "") if stamp else chosen
    targets = [
        targeting.target_of(each, namespace, ignore_registry=ignore_registry, require_endpoints=require_endpoints)
        for each in final
    ]
    made_from = _source(earlier, repository, commit, warn) if commit else None
    gate = gate_manifest(name, namespace, release or "", targets, earlier, warn=warn, sources=final, commit=made_from)
    changed = {id(before): after for before, after in zip(chosen, final, strict=True)}
    others = [changed.get(id(each), each).body for each in manifests if stamp and each is not earlier]
    return GeneratedGate(gate, others)


def _source(earlier: Manifest | None, repository: str | None, commit: str, warn: Warn) -> Source:
    repository = repository or fields.text(
        fields.mapping(earlier.body if earlier else {}, "spec", "source"), "repository"
    )
    if not repository:
        raise ReleaseError("--commit needs --repository, such as owner/name")
    if len(commit) < _FULL_SHA:
        warn("GitHub takes a status only for a commit's whole SHA, as `git rev-parse HEAD` prints it")
    return Source(repository, commit)


def gate_manifest(
    name: str,
    namespace: str,
    release: str,
    targets: Sequence[Target],
    earlier: Manifest | None,
    *,
    warn: Warn = log_warning,
    sources: Sequence[Manifest] = (),
    commit: Source | None = None,
) -> dict[str, Any]:
    """`earlier` is the same gate in the input, whose settings are kept. `sources` has each target's manifest."""
    if not targets:
        raise ReleaseError("the input has nothing that rolls out, so the gate would have no target")
    if len(targets) > limits.MAX_TARGETS:
        raise ReleaseError(
            f"the gate would have {len(targets)} targets, and the limit is {limits.MAX_TARGETS}. "
            "Split the input, or use --exclude"
        )
    if namespace and not NAMESPACE.fullmatch(namespace):
        raise ReleaseError(f"{clip(namespace)!r} is not a valid namespace")
    entries = [_target_json(target) for target in targets]
    before = earlier.body if earlier else {}
    settings = {field: value for field, value in fields.mapping(before, "spec").items() if field != "targets"}
    if commit:
        settings["source"] = msgspec.to_builtins(commit)
    if earlier:
        entries = merging.merged(entries, earlier, namespace, sources, warn)
    metadata = {**before.get("metadata", {}), "name": name, **({"namespace": namespace} if namespace else {})}
    body = {
        "apiVersion": kinds.GATE.api_version,
        "kind": kinds.GATE.name,
        "metadata": sync_waves.in_last_wave(metadata, sources, warn),
        "spec": {**settings, **({"release": release} if release else {}), "targets": entries},
    }
    try:
        _validate(body)
    except (InvalidSpecError, ValueError) as error:
        raise ReleaseError(f"the gate would be invalid: {error}") from None
    return body


def _target_json(target: Target) -> dict[str, Any]:
    entry: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(target))
    title = clip(f"{target.kind}/{target.name}")
    for field, pattern in _PATTERNS.items():
        if field in entry and not pattern.fullmatch(entry[field]):
            raise ReleaseError(f"{title}: {clip(entry[field])!r} is not a valid {field} for a target")
    if (
        target.expect
        and max(len(target.expect.containers), len(target.expect.init_containers)) > limits.MAX_EXPECTED_CONTAINERS
    ):
        raise ReleaseError(
            f"{title}: a gate can expect at most {limits.MAX_EXPECTED_CONTAINERS} containers of one target"
        )
    return entry


def _validate(body: dict[str, Any]) -> None:
    gate = read_gate(body)
    if isinstance(gate.spec, str):
        raise InvalidSpecError(f"{gate.spec}. {IF_NEWER}" if may_be_newer(gate.spec) else gate.spec)
    targets = resolve_targets(gate, gate.spec, Snapshot(), Evidence(), Policy(cross_namespace=True))
    # A gate that names no namespace gets one when it is applied.
    validation.validate(replace(gate, namespace=gate.namespace or "default"), gate.spec, targets, None)
