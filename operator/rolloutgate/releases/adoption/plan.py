"""The gate that the workloads of one release should have."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from rolloutgate.api import limits
from rolloutgate.api.adoption import ADOPTED_LABEL, ROLLOUT, Adoption
from rolloutgate.api.checks import Check
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import GATE, Kind
from rolloutgate.api.spec import Spec, Target
from rolloutgate.judge.checks import new_pods
from rolloutgate.judge.clocks.rollback import rolled_back_workloads
from rolloutgate.judge.objects.records import Record, Unreadable
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.releases.adoption import members
from rolloutgate.releases.adoption.coverage import Coverage
from rolloutgate.releases.adoption.members import KINDS
from rolloutgate.releases.adoption.policies import NamespacePolicies, Policy
from rolloutgate.releases.adoption.release_name import release_name

# Why a release gets no gate. Each is the reason of an Event, and a value of a metric's label.
NAME_CLASH, TOO_MANY_WORKLOADS = "NameClash", "TooManyWorkloads"
NAMESPACE_NOT_COVERED = "no policy covers its namespace"


class Problem(NamedTuple):
    """Something about one release that a person should put right."""

    reason: str
    message: str


class Release(NamedTuple):
    """The members of one gate, as they are now."""

    namespace: str
    name: str
    members: Sequence[Record]
    policies: NamespacePolicies
    # The kinds that the cluster serves, and whose workloads are known.
    known_kinds: Collection[Kind] = KINDS
    # The kinds that cannot be read at present. A gate keeps its targets of these.
    unread_kinds: Collection[Kind] = ()


class PlannedGate(NamedTuple):
    """All that adoption decides about a gate. Any other label or annotation is its users' own."""

    namespace: str
    name: str
    spec: Spec
    # None for a label that the policy copies, and that no member has.
    labels: Mapping[str, str | None]
    adoption: Adoption

    def labels_over(self, present: Mapping[str, str]) -> dict[str, str]:
        return {key: value for key, value in {**present, **self.labels}.items() if value is not None}

    def is_met_by(self, gate: Gate) -> bool:
        return (gate.spec, gate.adoption, gate.labels) == (self.spec, self.adoption, self.labels_over(gate.labels))

    def manifest(self) -> dict[str, Any]:
        """As a gate of a user's own."""
        labels = {key: value for key, value in self.labels_over({}).items() if key != ADOPTED_LABEL}
        meta = {"name": self.name, "namespace": self.namespace, **({"labels": labels} if labels else {})}
        spec = msgspec.json.decode(msgspec.json.encode(self.spec))
        return {"apiVersion": GATE.api_version, "kind": GATE.name, "metadata": meta, "spec": spec}


def why_left_out(record: Record, policies: NamespacePolicies, coverage: Coverage) -> str:
    """Follows `Kind/name: `. Empty for a workload that is adopted."""
    if not policies.policies:
        return NAMESPACE_NOT_COVERED
    if why := members.why_never_adopted(record):
        return why
    if not policies.select(record.meta.labels):
        return "no policy's selector matches it"
    return f"gate {gate} already covers it" if (gate := coverage.gate_of(record.meta)) else ""


def obstacle(release: Release, present: Gate | None) -> Problem | None:
    """Why the release can have no gate. `present` is the gate that has its name."""
    if present and present.adoption is None:
        return Problem(
            NAME_CLASH,
            f"A gate named {release.name} exists, and was not made by adoption. Add {_titles(release.members)} to its "
            "targets, or choose another name with the workload's annotation rolloutgate.io/gate",
        )
    if (count := len(release.members) + len(unread_targets(release, present))) > limits.MAX_TARGETS:
        return Problem(
            TOO_MANY_WORKLOADS,
            f"Release {release.name} has {count} workloads, and a gate holds {limits.MAX_TARGETS}. "
            "Split them with the annotation rolloutgate.io/gate",
        )
    return None


def unread_targets(release: Release, present: Gate | None) -> list[Target]:
    spec = _spec_of(present)
    return [each for each in spec.targets if members.kind_in(each) in release.unread_kinds] if spec else []


def plan_gate(
    release: Release, present: Gate | None, snapshot: Snapshot, *, already_running: bool = False
) -> PlannedGate:
    """Needs at least one member. `present` is the adopted gate, if there is one, which then decides the last option."""
    policy = _settings_policy(release)
    records = sorted(release.members, key=lambda each: (each.meta.key.kind.name, each.meta.name))
    targets, name = _targets_and_name(release, records, present, snapshot)
    settings = asdict(policy.spec)
    settings["checks"] = tuple(each for each in policy.spec.checks if _applies(each, targets))
    if spec := _spec_of(present):
        settings["suspend"] = spec.suspend
    earlier = (present.adoption if present else None) or Adoption(already_running=already_running)
    selectors = tuple(dict.fromkeys(str(each.selector) for each in release.policies.policies))
    adoption = Adoption(
        members.group_of(records[0].meta).grouped_by,
        selectors if all(selectors) else (),
        earlier.rollouts if ROLLOUT in release.unread_kinds else ROLLOUT in release.known_kinds,
        earlier.already_running,
    )
    labels = {key: _label(key, records, release.policies, policy) for key in policy.copy_labels}
    spec = Spec(targets, name, **settings)
    return PlannedGate(release.namespace, release.name, spec, {**labels, ADOPTED_LABEL: "true"}, adoption)


def _targets_and_name(
    release: Release, records: Sequence[Record], present: Gate | None, snapshot: Snapshot
) -> tuple[tuple[Target, ...], str]:
    spec = _spec_of(present)
    earlier = {_id(each): each for each in spec.targets} if spec else {}
    pairs = []
    for record in records:
        target = members.target_of(record)
        pairs.append((record, earlier.get(_id(target), target) if isinstance(record, Unreadable) else target))
    unread = unread_targets(release, present)
    targets = tuple(sorted([*(target for _, target in pairs), *unread], key=_id))
    # After `undo`, the old pods run under the failed release's labels. A new spec would pass that name on them.
    rolled_back = present and set(map(_id, targets)) <= earlier.keys() and rolled_back_workloads(present, snapshot)
    if spec and (rolled_back or (unread and targets == spec.targets)):
        return tuple(earlier[_id(each)] for each in targets), spec.release
    return targets, release_name(release.name, pairs, spec)


def _settings_policy(release: Release) -> Policy:
    """The first that selects any member."""
    return next(
        policy
        for policy in release.policies.policies
        if any(policy.selector.matches(record.meta.labels) for record in release.members)
    )


def _applies(check: Check, targets: Iterable[Target]) -> bool:
    word, _, name = check.target.partition("/")
    named = (members.kind_in(each) for each in targets if each.name == name)
    return not name or any(kind and new_pods.is_kind(word, kind) for kind in named)


def _label(key: str, records: Sequence[Record], policies: NamespacePolicies, policy: Policy) -> str | None:
    """The value that most members have, or else the namespace's."""
    if values := Counter(each.meta.labels[key] for each in records if key in each.meta.labels):
        return values.most_common(1)[0][0]
    return None if policy.namespace_selector is None else policies.labels.get(key)


def _spec_of(gate: Gate | None) -> Spec | None:
    return gate.spec if gate and isinstance(gate.spec, Spec) else None


def _id(target: Target) -> tuple[str, str]:
    return target.kind, target.name


def _titles(records: Sequence[Record]) -> str:
    first = min(members.title(each.meta) for each in records)
    return first if len(records) == 1 else f"{first} and {len(records) - 1} more"
