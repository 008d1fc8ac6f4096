"""An Ingress is ready when its controller has published an address, which is all that its status can say."""

from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.judge.objects.records import ReportedStatus
from rolloutgate.judge.rules.kinds.service import is_balanced


def read(body: Json) -> ReportedStatus:
    if is_balanced(body):
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, "it has an address")
    return ReportedStatus(
        Reason.CONDITION_NOT_MET,
        'it has no address yet. Check its ingress class. If its controller never publishes one, set readyWhen: "true"',
    )
