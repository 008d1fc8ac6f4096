"""`status.notifications`, from one status to the next. Nothing here does I/O."""

import uuid
from collections.abc import Collection, Sequence, Set
from datetime import datetime

from msgspec.structs import replace

from rolloutgate.api import kinds, limits
from rolloutgate.api.gate import Gate, stored_size
from rolloutgate.api.reasons import State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import ChangedTarget, StateChange, Status
from rolloutgate.judge.matching.targets import InvalidSpecError, kind_of
from rolloutgate.judge.rules import passes
from rolloutgate.judge.status import summary
from rolloutgate.releases.notifications.destinations import Subscription

# A change's id, and a destination's name.
Delivery = tuple[str, str]


def deliveries(changes: Sequence[StateChange]) -> set[Delivery]:
    return {(change.id, name) for change in changes for name in change.destinations}


def without(changes: Sequence[StateChange], settled: Set[Delivery]) -> tuple[StateChange, ...]:
    left = (
        replace(change, destinations=tuple(name for name in change.destinations if (change.id, name) not in settled))
        for change in changes
    )
    return tuple(change for change in left if change.destinations)


def add_change(
    changes: tuple[StateChange, ...], gate: Gate, status: Status, subscriptions: Collection[Subscription], now: datetime
) -> tuple[tuple[StateChange, ...], tuple[StateChange, ...]]:
    """The list that goes with `status`, which is the gate's next, and the changes that no longer fit in it."""
    if not subscriptions or not (is_news(gate.status, status) or _is_abandoned(gate.status, status)):
        return changes, ()
    change = _describe(gate, status, now)
    told = [each.destination for each in subscriptions if each.wants(gate, change)]
    if not told:
        return changes, ()
    # A commit needs only its latest status.
    same_commit = (each for each in changes if (each.repository, each.commit) == (change.repository, change.commit))
    outdated = {(each.id, to.name) for each in same_commit for to in told if to.type.is_for_commits}
    changes = (*without(changes, outdated), replace(change, destinations=tuple(each.name for each in told)))
    first = max(len(changes) - limits.MAX_UNDELIVERED, 0)
    while first < len(changes) - 1 and stored_size(changes[first:]) > limits.MAX_UNDELIVERED_BYTES:
        first += 1
    return changes[first:], changes[:first]


def is_news(before: Status | None, status: Status) -> bool:
    """A new state, or the same one for another release. Workloads that were running before their gate are none."""
    attempt = status.attempt
    if attempt.already_running and not (before and before.attempt.outcomes):
        return status.state is State.FAILED
    if before is None or before.state is not status.state:
        return True
    if before.attempt.number == attempt.number:
        return False
    # A retry, or an edit of the gate, may leave everything as it was.
    repeats = any(each.number == attempt.number and each.repeat for each in status.history)
    same = (before.attempt.release, before.attempt.commit, before.reason) == (
        attempt.release,
        attempt.commit,
        status.reason,
    )
    return not (repeats and same)


def _is_abandoned(before: Status | None, status: Status) -> bool:
    """Its state stays Progressing, but its commit will get no verdict."""
    return bool(before and not before.any_rolled_back and status.any_rolled_back and not status.attempt.outcomes)


def _describe(gate: Gate, status: Status, now: datetime) -> StateChange:
    source = gate.spec.source if isinstance(gate.spec, Spec) else None
    worst = sorted(status.targets, key=summary.rank, reverse=True)[: limits.MAX_TARGETS_NOTIFIED]
    return StateChange(
        id=str(uuid.uuid4()),
        time=now.replace(microsecond=now.microsecond // 1000 * 1000),
        destinations=(),
        attempt=status.attempt.number,
        state=status.state,
        reason=status.reason,
        message=status.message,
        previous_state=gate.status.state if gate.status and gate.status.state.known else None,
        release=status.attempt.release,
        targets=tuple(ChangedTarget(row.kind, row.name, row.state, row.reason, row.namespace) for row in worst),
        targets_total=len(status.targets),
        repository=source.repository if source else "",
        commit=source.commit if source else "",
        unproven=source is not None and isinstance(gate.spec, Spec) and not expects_its_release(gate.spec),
        abandoned=_is_abandoned(gate.status, status),
    )


def expects_its_release(spec: Spec) -> bool:
    """Every workload has an `expect`. A gate with no workload needs one on some other target."""
    try:
        by_kind = [(kind_of(each), each.expect) for each in spec.targets]
    except InvalidSpecError:
        return False
    of_workloads = (expect for kind, expect in by_kind if kind in kinds.WORKLOADS or passes.can_roll_back(kind))
    return all(of_workloads) and any(expect for _, expect in by_kind)
