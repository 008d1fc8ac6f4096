"""A PersistentVolume is ready when a claim has it or could have it."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.records import ReportedStatus


def read(body: Json) -> ReportedStatus:
    status = fields.mapping(body, "status")
    phase = fields.text(status, "phase")
    if phase in ("Available", "Bound"):
        return ReportedStatus(Reason.ROLLOUT_COMPLETE, f"it is {phase}")
    if phase == "Failed":
        cause = clip(fields.text(status, "message")) or "it could not be reclaimed"
        return ReportedStatus(
            Reason.TARGET_FAILED, f"it has failed: {cause}", fields.time(status, "lastPhaseTransitionTime")
        )
    if phase == "Released":
        return ReportedStatus(
            Reason.CONDITION_NOT_MET,
            "it is Released: its claim is gone, and no other can bind until claimRef is removed",
        )
    if not phase:
        return ReportedStatus(Reason.NO_STATUS, "it has no phase yet")
    return ReportedStatus(Reason.CONDITION_NOT_MET, f"it is {clip(phase, 40)}")
