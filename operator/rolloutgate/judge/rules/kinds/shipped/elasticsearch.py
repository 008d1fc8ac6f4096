"""Elasticsearch, of Elastic Cloud on Kubernetes. It has a phase and a health colour, and no Ready condition.

Written from pkg/apis/elasticsearch/v1/status.go in elastic/cloud-on-k8s.
"""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.records import ReportedStatus

_FAILURES = {
    "Invalid": "its operator finds it invalid. Its Events say why",
    "Stalled": "a node cannot shut down. See status.inProgressOperations",
}
# Present since version 2.1 of the operator.
_CONDITIONS = ("ReconciliationComplete", "RunningDesiredVersion", "ElasticsearchIsReachable")


def read(body: Json) -> ReportedStatus:
    status = fields.mapping(body, "status")
    phase = fields.text(status, "phase")
    if not phase:
        return ReportedStatus(Reason.NO_STATUS, "it has no phase yet. Check that Elastic's operator is running")
    if phase in _FAILURES:
        return ReportedStatus(Reason.TARGET_FAILED, _FAILURES[phase])
    found = read_conditions(status)
    unmet = next((found[name] for name in _CONDITIONS if name in found and not found[name].true), None)
    if phase != "Ready":
        return ReportedStatus(Reason.ROLLING_OUT, f"its phase is {clip(phase, 40)}" + (f". {unmet}" if unmet else ""))
    if unmet:
        return ReportedStatus(Reason.CONDITION_NOT_MET, str(unmet))
    # The status has the lowest version that any node runs.
    running, wanted = fields.text(status, "version"), fields.text(fields.mapping(body, "spec"), "version")
    if running and running != wanted:
        return ReportedStatus(Reason.ROLLING_OUT, f"a node runs {clip(running, 40)}, not {clip(wanted, 40)}")
    health = clip(fields.text(status, "health"), 40) or "unknown"
    if health == "yellow":
        return ReportedStatus(
            Reason.CONDITION_NOT_MET,
            "its health is yellow: some replica shards are unassigned. If that is normal here, set readyWhen",
        )
    return ReportedStatus(
        Reason.ROLLOUT_COMPLETE if health == "green" else Reason.CONDITION_NOT_MET, f"its health is {health}"
    )
