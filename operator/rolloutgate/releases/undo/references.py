"""The objects that a pod template reads."""

from collections.abc import Iterator
from typing import NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Kind

# The field that names each kind: in `envFrom`, in `valueFrom`, and in a volume or one of its projected sources.
_FIELDS = {
    kinds.CONFIG_MAP: ("configMapRef", "configMapKeyRef", "configMap"),
    kinds.SECRET: ("secretRef", "secretKeyRef", "secret"),
    kinds.CLAIM: ("persistentVolumeClaim",),
}


class Reference(NamedTuple):
    """One object, or one key of it."""

    kind: Kind
    name: str
    key: str = ""
    # Pods start without it.
    optional: bool = False

    @property
    def title(self) -> str:
        return f"{self.kind.name}/{self.name}"


def references_of(template: Json) -> set[Reference]:
    pod = fields.mapping(template, "spec")
    found = {each for holder in _holders(pod) for each in _named_by(holder)}
    if (account := fields.text(pod, "serviceAccountName")) not in ("", "default"):
        found.add(Reference(kinds.SERVICE_ACCOUNT, account))
    # The kubelet tries without a pull secret that is missing.
    pull_secrets = (fields.text(each, "name") for each in fields.mappings(pod, "imagePullSecrets"))
    return found | {Reference(kinds.SECRET, name, optional=True) for name in pull_secrets if name}


def _holders(pod: Json) -> Iterator[Json]:
    for container in (*fields.mappings(pod, "initContainers"), *fields.mappings(pod, "containers")):
        yield from fields.mappings(container, "envFrom")
        yield from (fields.mapping(each, "valueFrom") for each in fields.mappings(container, "env"))
    for volume in fields.mappings(pod, "volumes"):
        yield volume
        yield from fields.mappings(fields.mapping(volume, "projected"), "sources")


def _named_by(holder: Json) -> Iterator[Reference]:
    for kind, names in _FIELDS.items():
        for source in (fields.mapping(holder, each) for each in names):
            name = fields.text(source, "name") or fields.text(source, "secretName") or fields.text(source, "claimName")
            keys = [fields.text(each, "key") for each in fields.mappings(source, "items") or [source]]
            yield from (Reference(kind, name, key, fields.flag(source, "optional")) for key in keys if name)
