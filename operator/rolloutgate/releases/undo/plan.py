"""Decides what to return to, and refuses before anything changes if any part cannot be done."""

from collections.abc import Sequence

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.releases import reports, revisions, skew
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import choice
from rolloutgate.releases.undo.planner import Planner, UndoPlan, refusal


async def make_plan(
    session: Session,
    word: str,
    only: Sequence[str],
    number: int | None,
    release: str | None,
    *,
    previous: bool = False,
    failed_only: bool = False,
) -> UndoPlan:
    gate, chosen = await revisions.choose(session, word, only)
    if gate:
        refuse_unreadable_spec(session, gate)
    if gate and release and (present := reports.release_of(gate)) != release:
        at = f"release {present}" if present else "an unnamed release"
        raise ReleaseError(f"gate {gate.name} is at {at}, not {release}. Nothing was changed", Code.SUPERSEDED)
    _check_choice(gate, chosen, number)
    planner = Planner(session, gate)
    if gate is None or number:
        for key in chosen:
            planner.return_to(await planner.read(key), number or 0)
        return await planner.finish(to_last_passed=False)

    rows = [row for row in revisions.rows_with_revisions(gate) if row.key in chosen]
    if failed_only:
        faulty = choice.at_fault(gate)
        planner.unchanged += [f"{planner.title(row.key)} has not failed." for row in rows if row.key not in faulty]
        rows = [row for row in rows if row.key in faulty]
    earlier = choice.previous_passes(gate, rows, each_its_own=bool(only) or failed_only) if previous else {}
    if previous and rows and not earlier:
        raise refusal(f"gate {gate.name} knows of no earlier pass of these workloads. Choose one with --to-revision")
    if earlier and not only and not failed_only and (names := choice.later_release(gate, rows)):
        raise refusal(
            f"release {names[1]} changed no pod template, so that would take back release {names[0]}. "
            "To do so, choose its workloads with --target"
        )
    for row in rows:
        if row.last_passed_revision:
            history = await planner.read(row.key)
            planner.return_to(history, earlier.get(row.key) or choice.last_passed(gate, row, history.workload))
        elif only:
            raise refusal(f"no revision of {planner.title(row.key)} has passed. Choose one with --to-revision")
        else:
            planner.warnings.append(f"{planner.title(row.key)} stays as it is, because no revision of it has passed")
    if not planner.steps and not previous and revisions.has_previous_pass(gate):
        command = f"rolloutgate undo {gate.name} --previous{session.flags(gate.namespace)}"
        planner.unchanged.append(f"If that is the release at fault, return to the pass before it: {command}")
    if not only:
        workloads = [step.lineage.workload for step in planner.steps]
        planner.warnings += choice.healthy_warnings(gate, workloads, session.namespace)
    return await planner.finish(to_last_passed=not previous)


def refuse_unreadable_spec(session: Session, gate: Gate) -> None:
    """The spec says which release this is, and which annotations go back with a revision."""
    if why := skew.unreadable_spec(gate):
        raise ReleaseError(
            f"{why}. Nothing was changed. {skew.upgrade_advice()}, or undo one KIND/NAME with --to-revision. "
            f"To see what last passed: rolloutgate history {gate.name}{session.flags(gate.namespace)}"
        )


def _check_choice(gate: Gate | None, chosen: dict[Key, str], number: int | None) -> None:
    if gate is None:
        if number is None:
            raise ReleaseError("only a gate knows what last passed. Name one, or choose with --to-revision")
    elif not chosen and gate.status is None:
        raise ReleaseError(f"no operator has judged gate {gate.name}. {reports.CHECK_OPERATOR}", Code.UNREACHABLE)
    elif not chosen:
        raise refusal(f"gate {gate.name} has no Deployment, StatefulSet or DaemonSet")
    elif number and len(chosen) > 1:
        raise ReleaseError("each workload numbers its own revisions, so --to-revision needs one --target")
    elif not number and not any(chosen.values()):
        raise refusal(f"no revision of these workloads has passed gate {gate.name}. Choose one with --to-revision")
