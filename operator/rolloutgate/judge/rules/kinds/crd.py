"""A CustomResourceDefinition is ready when the API server serves its kind under the names that it asked for."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.records import ReportedStatus


def read(body: Json) -> ReportedStatus:
    found = read_conditions(fields.mapping(body, "status"))
    names, established = found.get("NamesAccepted"), found.get("Established")
    # Established stays True when an update asks for a name that is taken.
    if names and names.status == "False":
        return ReportedStatus(Reason.TARGET_FAILED, str(names), names.since)
    if not names or not established:
        return ReportedStatus(Reason.NO_STATUS, "the API server has not established it yet")
    for condition in (names, established):
        if not condition.true:
            return ReportedStatus(Reason.CONDITION_NOT_MET, str(condition))
    return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is established")
