"""The policies of `adoption` in the configuration: their mistakes, and which namespaces each covers."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api.adoption import INSTANCE_LABEL
from rolloutgate.api.config import AdoptedSpec, AdoptionPolicy, ChecksConfig
from rolloutgate.api.gate import Gate
from rolloutgate.api.selectors import Requirement, Selector, parse_selector
from rolloutgate.api.spec import Spec
from rolloutgate.api.text import clip
from rolloutgate.judge.checks import new_pods, validation
from rolloutgate.judge.matching.targets import InvalidSpecError
from rolloutgate.releases.adoption.members import KINDS
from rolloutgate.releases.files.typed import FieldError
from rolloutgate.releases.warn import Warn

# By these labels Argo CD, Flux, Helm, kubectl or kapp would take a gate for their own, and prune it.
_CLAIMING = re.compile(
    rf"{re.escape(INSTANCE_LABEL)}|app\.kubernetes\.io/managed-by"
    r"|([^/]+\.)?(argocd\.argoproj\.io|fluxcd\.io|meta\.helm\.sh|applyset\.kubernetes\.io|kapp\.k14s\.io)/.*"
)


class Policy(NamedTuple):
    """An AdoptionPolicy with its selectors parsed."""

    namespaces: frozenset[str] = frozenset()
    namespace_selector: Selector | None = None
    selector: Selector = Selector()
    copy_labels: tuple[str, ...] = ()
    delete_after_seconds: int = AdoptionPolicy().delete_after_seconds
    spec: AdoptedSpec = AdoptedSpec()


class NamespacePolicies(NamedTuple):
    """What applies in one namespace. It is covered if it has any policy."""

    policies: tuple[Policy, ...] = ()
    # Those of the namespace's own labels that a policy copies.
    labels: Mapping[str, str] = {}

    @property
    def delete_after_seconds(self) -> int:
        """The longest, since a gate with no members is no policy's in particular."""
        return max(each.delete_after_seconds for each in self.policies)

    def select(self, workload_labels: Mapping[str, str]) -> bool:
        return any(each.selector.matches(workload_labels) for each in self.policies)


def parse(policy: AdoptionPolicy) -> Policy:
    """Takes one that `validate` has accepted."""
    return Policy(
        frozenset(policy.namespaces or ()),
        parse_selector(policy.namespace_selector) if policy.namespace_selector else None,
        parse_selector(policy.selector),
        tuple(key for key in policy.copy_labels if not _CLAIMING.fullmatch(key)),
        policy.delete_after_seconds,
        policy.spec,
    )


def policies_for(policies: Sequence[Policy], namespace: str, labels: Mapping[str, str] | None) -> NamespacePolicies:
    """`labels` are the namespace's. With None, no `namespaceSelector` matches."""
    found = tuple(
        each
        for each in policies
        if namespace in each.namespaces
        or (labels is not None and each.namespace_selector is not None and each.namespace_selector.matches(labels))
    )
    copied = {key for each in found if each.namespace_selector is not None for key in each.copy_labels}
    return NamespacePolicies(found, {key: value for key, value in (labels or {}).items() if key in copied})


def validate(policy: AdoptionPolicy, checks: ChecksConfig, place: str, warn: Warn) -> None:
    """`place` is the policy's key in the file. Raises FieldError."""
    if (policy.namespace_selector is None) == (policy.namespaces is None):
        raise FieldError(f"{place}: set exactly one of namespaceSelector and namespaces")
    for key, text in (("namespaceSelector", policy.namespace_selector), ("selector", policy.selector)):
        try:
            parse_selector(text or "")
        except ValueError as error:
            raise FieldError(f"{place}.{key}: {clip(str(error))}") from None
    if policy.namespace_selector and not policy.namespace_selector.strip():
        raise FieldError(f"{place}.namespaceSelector: it is empty")
    for key in policy.copy_labels:
        if mistake := Selector(match_expressions=(Requirement(key, "Exists"),)).mistake():
            raise FieldError(f"{place}.copyLabels: {clip(mistake)}")
        if _CLAIMING.fullmatch(key):
            warn(
                f"{place}.copyLabels: {key} is not copied, since a deployment tool would claim or prune the gate by it"
            )
    try:
        _validate_checks(policy.spec, checks)
    except InvalidSpecError as error:
        raise FieldError(f"{place}.spec.checks: {error}") from None


def _validate_checks(spec: AdoptedSpec, allowed: ChecksConfig) -> None:
    """A mistake here would fail the gate of every release."""
    untargeted = Spec(targets=(), checks=tuple(replace(each, target="") for each in spec.checks))
    validation.validate(Gate(namespace="namespace", name="gate", spec=untargeted), untargeted, (), None)
    for check in spec.checks:
        word = check.target.partition("/")[0]
        if word and not any(new_pods.is_kind(word, kind) for kind in KINDS):
            why = "its target must be a Deployment, StatefulSet, DaemonSet or Argo Rollout"
        elif check.http_get and not allowed.http:
            why = "HTTP checks are switched off. Set checks.http"
        elif check.prometheus and check.prometheus.source not in allowed.prometheus:
            why = f"checks.prometheus has no source {check.prometheus.source}"
        else:
            continue
        raise InvalidSpecError(f"Check {check.name}: {why}")
