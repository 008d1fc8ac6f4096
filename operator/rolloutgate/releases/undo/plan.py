"""Decides what to return to, and refuses before anything changes if any part cannot be done."""

from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.marks import LAST_APPLIED
from rolloutgate.api.text import clip
from rolloutgate.releases import reports, revisions, skew
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.revisions import Revision, RevisionHistory
from rolloutgate.releases.session import Session
from rolloutgate.releases.targets import stamps
from rolloutgate.releases.undo import failed_checks
from rolloutgate.releases.undo.step import UndoStep
from rolloutgate.releases.undo.warnings import (
    adopted_gate_warnings,
    expectations_for,
    gate_warnings,
    manager_warnings,
    pod_warnings,
)

# A Deployment passes its other annotations on to its ReplicaSet, so those belong to the revision.
_BOOKKEEPING = frozenset(
    {
        revisions.REVISION_ANNOTATION,
        "deployment.kubernetes.io/revision-history",
        "deployment.kubernetes.io/desired-replicas",
        "deployment.kubernetes.io/max-replicas",
        "deprecated.deployment.rollback.to",
        LAST_APPLIED,
    }
)


class UndoPlan(NamedTuple):
    """All that an undo would change, and what the user should know first."""

    steps: list[UndoStep]
    # Sentences on the workloads that stay as they are.
    unchanged: list[str]
    warnings: list[str]
    # The command that follows the rollouts which the plan starts.
    follow: str
    # A sentence on the check that has failed, if one has.
    cause: str = ""


async def make_plan(
    session: Session, word: str, only: Sequence[str], number: int | None, release: str | None
) -> UndoPlan:
    gate, chosen = await revisions.choose(session, word, only)
    if gate and (why := skew.unreadable_spec(gate)):
        # The spec says which release this is, and which annotations go back with a revision.
        raise ReleaseError(
            f"{why}. Nothing was changed. {skew.upgrade_advice()}, or undo one KIND/NAME with --to-revision. "
            f"To see what last passed: rolloutgate history {gate.name}{session.flags(gate.namespace)}"
        )
    if gate and release and (present := reports.release_of(gate)) != release:
        at = f"release {present}" if present else "an unnamed release"
        raise ReleaseError(f"gate {gate.name} is at {at}, not {release}. Nothing was changed", Code.SUPERSEDED)
    _check_choice(gate, chosen, number)
    steps, unchanged, warnings = [], [], []
    for key, passed in chosen.items():
        title = revisions.title(key, session.namespace)
        if not passed and not number:
            if only:
                raise _refusal(f"no revision of {title} has passed. Choose one with --to-revision")
            warnings.append(f"{title} stays as it is, because no revision of it has passed")
            continue
        history = await revisions.read(session.client, key)
        if history is None:
            raise _refusal(f"{title} does not exist. Apply it again, or choose other workloads with --target")
        to = _revision(title, history, passed, number)
        if history.is_current(to):
            unchanged.append(f"{title} is already at revision {to.number}{'' if number else ', which last passed'}.")
            continue
        if history.workload.paused:
            resume = f"kubectl rollout resume {key.kind.name.lower()}/{key.name}{session.flags(key.namespace)}"
            message = f"{title} is paused, so it would not roll back. Nothing was changed. First run: {resume}"
            raise ReleaseError(message, Code.FAILED)
        step = UndoStep(title, history, to, _annotations(gate, history, to))
        steps.append(step)
        warnings += manager_warnings(title, history, session.address)
        warnings += await pod_warnings(session, title, history, to)
    if gate and gate.adoption:
        warnings += adopted_gate_warnings(gate, [step.lineage for step in steps if step.to.hash != chosen[step.key]])
    elif gate and steps:
        warnings += gate_warnings(gate, [(step.title, step.lineage, step.to, step.annotations) for step in steps])
    if gate:
        warnings += failed_checks.check_warnings(gate, to_last_passed=not number)
    local = [
        f"{step.key.kind.name.lower()}/{step.key.name}" for step in steps if step.key.namespace == session.namespace
    ]
    follow = f"rolloutgate wait {' '.join(local)}{session.flags(session.namespace)}" if local else ""
    return UndoPlan(steps, unchanged, warnings, follow, failed_checks.cause(gate) if gate else "")


def _refusal(message: str) -> ReleaseError:
    return ReleaseError(f"{message}. Nothing was changed", Code.FAILED)


def _check_choice(gate: Gate | None, chosen: dict[Key, str], number: int | None) -> None:
    if gate is None:
        if number is None:
            raise ReleaseError("only a gate knows what last passed. Name one, or choose with --to-revision")
    elif not chosen and gate.status is None:
        raise ReleaseError(f"no operator has judged gate {gate.name}. {reports.CHECK_OPERATOR}", Code.UNREACHABLE)
    elif not chosen:
        raise _refusal(f"gate {gate.name} has no Deployment, StatefulSet or DaemonSet")
    elif number and len(chosen) > 1:
        raise ReleaseError("each workload numbers its own revisions, so --to-revision needs one --target")
    elif not number and not any(chosen.values()):
        raise _refusal(f"no revision of these workloads has passed gate {gate.name}. Choose one with --to-revision")


def _revision(title: str, history: RevisionHistory, passed: str, number: int | None) -> Revision:
    found = history.numbered(number) if number else next((e for e in history.revisions if e.hash == passed), None)
    if found:
        return found
    kept = clip(", ".join(str(each.number) for each in history.revisions)) or "none"
    if number:
        raise _refusal(f"{title} has no revision {number}. Those kept are: {kept}")
    raise _refusal(
        f"the revision of {title} that last passed, {passed}, is no longer kept: see its revisionHistoryLimit. "
        f"Apply that release again, or use --target and --to-revision with one of: {kept}"
    )


def _annotations(gate: Gate | None, history: RevisionHistory, to: Revision) -> dict[str, str | None]:
    """A Deployment gets the revision's, as with kubectl. The other kinds get those that name a release.

    Left in place, the newer release's stamp would let a gate pass that release on the older template.
    """
    present = fields.mapping(history.body, "metadata", "annotations")
    if history.workload.meta.key.kind == kinds.DEPLOYMENT:
        names = {*present, *to.annotations} - _BOOKKEEPING
    else:
        expected = (name for expect in expectations_for(gate, history) for name in expect.annotations)
        names = {revisions.CHANGE_CAUSE, stamps.ANNOTATION, *expected}
    return {name: to.annotations.get(name) for name in sorted(names) if present.get(name) != to.annotations.get(name)}
