"""A change of a running pod's resources that its kubelet has yet to apply."""

from collections.abc import Mapping

from rolloutgate.api.reasons import Reason
from rolloutgate.judge import fields
from rolloutgate.judge.fields import Json
from rolloutgate.judge.records import Meta, Reading


def pending_resize(meta: Meta, body: Json, conditions: Mapping[str, Json]) -> Reading | None:
    status = fields.mapping(body, "status")
    for name in ("PodResizePending", "PodResizeInProgress"):
        if conditions.get(name, fields.NOTHING).get("status") == "True":
            found = fields.conditions(status)[name]
            # A refusal of an earlier request says nothing of this one.
            refused = found.reason == "Infeasible" and found.observed in (None, meta.generation)
            return _reading(str(found), refused=refused)._replace(since=found.since)
    # Before Kubernetes 1.33.
    if state := fields.text(status, "resize"):
        return _reading(f"it is {fields.clip(state, 40)}", refused=state == "Infeasible")
    if (meta.generation or 1) > 1 and _is_unseen(meta, body, status):
        return _reading("its kubelet has not acted on it yet", refused=False)
    return None


def _reading(detail: str, *, refused: bool) -> Reading:
    if refused:
        return Reading(Reason.TARGET_FAILED, f"its node has refused to resize it: {detail}")
    return Reading(Reason.ROLLING_OUT, f"its resize has not been applied: {detail}")


def _is_unseen(meta: Meta, body: Json, status: Json) -> bool:
    if fields.observed_generation(status) in (None, meta.generation):
        return False
    applied = {
        fields.text(each, "name"): each.get("resources") for each in fields.mappings(status, "containerStatuses")
    }
    wanted = fields.mappings(fields.mapping(body, "spec"), "containers")
    return any(applied.get(fields.text(each, "name")) not in (None, each.get("resources")) for each in wanted)
