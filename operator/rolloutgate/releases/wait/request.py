"""What to wait for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rolloutgate.api import fields
from rolloutgate.kube.client import Query
from rolloutgate.kube.sink import Name
from rolloutgate.releases import names
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.namespaces import valid_namespace
from rolloutgate.releases.targets import local_gate, targeting


class AwaitedGates(NamedTuple):
    # By namespace, which may be empty, and name: the release that a file gives it. With none, the query selects.
    names: Mapping[Name, str | None]
    query: Query
    release: str | None
    trust_status: bool


class AwaitedObjects(NamedTuple):
    named: Sequence[names.Reference]
    manifests: Sequence[Manifest]
    choice: targeting.TargetFilter
    ignore_registry: bool
    settings: local_gate.GateSettings


def gates_in(manifests: Sequence[Manifest]) -> dict[Name, str | None]:
    """The cluster may still have the gate of the release before, as when a GitOps tool has yet to apply the file."""
    gates: dict[Name, str | None] = {}
    for each in manifests:
        release = fields.mapping(each.body, "spec").get("release")
        if not isinstance(release, str | None):
            raise ReleaseError(f"{each.place}: the release of {each.title} is not text. Put it in quotes")
        gates[valid_namespace(each.namespace), names.parse_one(each.name).name] = release or None
    return gates
