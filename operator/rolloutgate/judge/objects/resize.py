"""A change of a running pod's resources that its kubelet has yet to apply."""

from collections.abc import Mapping

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.conditions import observed_generation, read_conditions
from rolloutgate.judge.objects.records import Meta, ReportedStatus


def pending_resize(meta: Meta, body: Json, conditions: Mapping[str, Json]) -> ReportedStatus | None:
    status = fields.mapping(body, "status")
    for name in ("PodResizePending", "PodResizeInProgress"):
        if conditions.get(name, fields.NOTHING).get("status") == "True":
            found = read_conditions(status)[name]
            # A refusal of an earlier request says nothing of this one.
            refused = found.reason == "Infeasible" and found.observed in (None, meta.generation)
            return _reading(str(found), refused=refused)._replace(since=found.since)
    # Before Kubernetes 1.33.
    if state := fields.text(status, "resize"):
        return _reading(f"it is {clip(state, 40)}", refused=state == "Infeasible")
    if (meta.generation or 1) > 1 and _is_unseen(meta, body, status):
        return _reading("its kubelet has not acted on it yet", refused=False)
    return None


def _reading(detail: str, *, refused: bool) -> ReportedStatus:
    if refused:
        return ReportedStatus(Reason.TARGET_FAILED, f"its node has refused to resize it: {detail}")
    return ReportedStatus(Reason.ROLLING_OUT, f"its resize has not been applied: {detail}")


def _is_unseen(meta: Meta, body: Json, status: Json) -> bool:
    if observed_generation(status) in (None, meta.generation):
        return False
    applied = {
        fields.text(each, "name"): each.get("resources") for each in fields.mappings(status, "containerStatuses")
    }
    wanted = fields.mappings(fields.mapping(body, "spec"), "containers")
    return any(applied.get(fields.text(each, "name")) not in (None, each.get("resources")) for each in wanted)
