"""Any kind with no rule of its own, judged by the conditions that Kubernetes' API conventions describe."""

import re

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.conditions import ObjectCondition, observed_generation, read_conditions
from rolloutgate.judge.objects.records import ReportedStatus

_READY = ("Ready", "Available", "Succeeded")
_FAILED = ("Stalled", "Failed")
_BUSY = ("Degraded", "Reconciling", "ReplicaFailure")
# Ready often describes what runs, which may be the previous spec. These say whether the present one was applied.
_APPLIED = re.compile(r"(.+[./])?(Resource)?(Synced|Reconciled|ReconcileSuccess)")
# Progressing may be True or False on a finished rollout, so its reason decides.
_TIMED_OUT = re.compile(r"DeadlineExceeded|Timed?Out", re.IGNORECASE)
_UNDER_WAY = re.compile(r"(New|FoundNew)?(ReplicaSet|ReplicationController)(Created|Updated)?|RolloutCancelled")


def observed(body: Json) -> int | None:
    """The generation that the status speaks of: its readiness condition's, else the top-level one."""
    status = fields.mapping(body, "status")
    # A controller that gives up on a new spec may never touch its readiness condition again.
    generation = _generation(body)
    if generation and any(each.type in _FAILED and each.observed == generation for each in _objections(status)):
        return generation
    found = read_conditions(status)
    applied = (each.observed for each in found.values() if _APPLIED.fullmatch(each.type))
    if generation and (stale := next((each for each in applied if each not in (None, generation)), None)) is not None:
        return stale
    ready = next((found[name] for name in _READY if name in found), None)
    if ready and ready.observed is not None:
        return ready.observed
    top = observed_generation(status)
    if top is not None or ready:
        return top
    return max((each.observed for each in found.values() if each.observed is not None), default=None)


def read(body: Json) -> ReportedStatus:
    status = fields.mapping(body, "status")
    if not status:
        return ReportedStatus(Reason.NO_STATUS, "it has no status yet. Check that its controller is running")
    generation, objections = _generation(body), _objections(status)
    for each in objections:
        # A failure left from an earlier generation blocks a pass, but is not this release's failure.
        if (each.type in _FAILED or _timed_out(each)) and (generation is None or each.observed in (None, generation)):
            return ReportedStatus(Reason.TARGET_FAILED, str(each), each.since)
    if objections:
        return ReportedStatus(Reason.CONDITION_NOT_MET, str(objections[0]), objections[0].since)
    found = read_conditions(status)
    for name in _READY:
        if name in found:
            reason = Reason.ROLLOUT_COMPLETE if found[name].true else Reason.CONDITION_NOT_MET
            return ReportedStatus(reason, f"{name} is True" if found[name].true else str(found[name]))
    return ReportedStatus(
        Reason.NO_READINESS_RULE,
        "it has no Ready, Available or Succeeded condition. Set readyWhen on this target to say when it is ready",
    )


def _objections(status: Json) -> list[ObjectCondition]:
    """The conditions that stand against a pass, worst first. A duplicate that denies one does not cancel it."""
    entries = fields.mappings(status, "conditions")
    found = [each for entry in entries for each in read_conditions({"conditions": [entry]}).values() if _objects(each)]
    order = (*_FAILED, *_BUSY)
    return sorted(found, key=lambda each: order.index(each.type) if each.type in order else len(order))


def _objects(condition: ObjectCondition) -> bool:
    if condition.type == "Progressing":
        return _timed_out(condition) or bool(_UNDER_WAY.fullmatch(condition.reason))
    return condition.true if condition.type in (*_FAILED, *_BUSY) else _is_unapplied(condition)


def _is_unapplied(condition: ObjectCondition) -> bool:
    return not condition.true and bool(_APPLIED.fullmatch(condition.type))


def _timed_out(condition: ObjectCondition) -> bool:
    return condition.type == "Progressing" and not condition.true and bool(_TIMED_OUT.search(condition.reason))


def _generation(body: Json) -> int | None:
    return fields.optional_integer(fields.mapping(body, "metadata"), "generation")
