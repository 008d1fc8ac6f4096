"""An APIService is ready when the aggregator can reach its server. Until then it waits: the pods may be starting."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.records import ReportedStatus


def read(body: Json) -> ReportedStatus:
    available = read_conditions(fields.mapping(body, "status")).get("Available")
    if not available:
        return ReportedStatus(Reason.NO_STATUS, "the API server has not probed it yet")
    if not available.true:
        return ReportedStatus(Reason.CONDITION_NOT_MET, str(available))
    return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it is available")
