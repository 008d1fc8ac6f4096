"""Builds the in-memory gate by which named or selected objects, or those in files, are judged."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api import kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.spec import Target
from rolloutgate.judge.matching.targets import kind_of
from rolloutgate.releases import names
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.namespaces import valid_namespace
from rolloutgate.releases.session import Session
from rolloutgate.releases.targets import local_gate, service_selectors
from rolloutgate.releases.wait import checked_gate, selection, services
from rolloutgate.releases.wait.request import AwaitedObjects
from rolloutgate.releases.warn import Warn


async def gate_for_objects(session: Session, wanted: AwaitedObjects, warn: Warn) -> tuple[Gate, set[str]]:
    """The gate, and the namespaces that its targets are in."""
    namespace = _gate_namespace(session, wanted.manifests)
    targets = await _targets(session, wanted, namespace, warn)
    gate = local_gate.gate_for(targets, namespace, wanted.settings)
    if wanted.checks.checks:
        gate = checked_gate.with_checks(gate, wanted.checks, wanted.manifests)
    unmatched = _unmatched_services(targets, wanted.manifests, namespace)
    await services.warn_of(session.client, unmatched, namespace, warn)
    return gate, local_gate.namespaces_of(targets, namespace)


def _gate_namespace(session: Session, manifests: Sequence[Manifest]) -> str:
    named = {each.namespace or session.namespace for each in manifests}
    return valid_namespace(named.pop()) if len(named) == 1 else session.namespace


async def _targets(session: Session, wanted: AwaitedObjects, namespace: str, warn: Warn) -> list[Target]:
    required = wanted.settings.require_endpoints
    if wanted.selection:
        targets = await selection.targets_of(session.client, wanted.selection, session.flags(""))
    elif wanted.named:
        targets = await names.targets(session.client, wanted.named, session.flags(""))
    else:
        return local_gate.targets_in(
            wanted.manifests,
            namespace,
            wanted.choice,
            ignore_registry=wanted.ignore_registry,
            require_endpoints=required,
            warn=warn,
        )
    if required and not any(kind_of(each) == kinds.SERVICE for each in targets):
        raise ReleaseError("--require-endpoints needs a Service, such as svc/web")
    return [replace(each, require_endpoints=required and kind_of(each) == kinds.SERVICE) for each in targets]


def _unmatched_services(
    targets: Sequence[Target], manifests: Sequence[Manifest], namespace: str
) -> list[service_selectors.UnmatchedService]:
    keys = {(each.kind, each.namespace or namespace, each.name) for each in targets}
    chosen = [each for each in manifests if (each.kind.name, each.namespace or namespace, each.name) in keys]
    return service_selectors.unmatched(chosen, manifests, namespace)
