"""A PodDisruptionBudget is ready once its controller has worked it out. Allowing no disruption is its job."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.conditions import ObjectCondition, observed_generation, read_conditions
from rolloutgate.judge.objects.records import ReportedStatus


def observed(body: Json) -> int | None:
    # A sync that fails leaves the generation where it was, and waiting for it would hide the cause.
    if _sync_failure(body):
        return None
    # A new budget has a status full of zeros, which an expression must not take for a count.
    return observed_generation(fields.mapping(body, "status")) or 0


def read(body: Json) -> ReportedStatus:
    status = fields.mapping(body, "status")
    if failure := _sync_failure(body):
        return ReportedStatus(Reason.TARGET_FAILED, str(failure), failure.since)
    if not fields.count(status, "observedGeneration"):
        return ReportedStatus(Reason.NO_STATUS, "its controller has not counted its pods yet")
    return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is in force")


def _sync_failure(body: Json) -> ObjectCondition | None:
    allowed = read_conditions(fields.mapping(body, "status")).get("DisruptionAllowed")
    return allowed if allowed and allowed.reason == "SyncFailed" else None
