"""What the next apply does after an undo.

Client-side `kubectl apply` removes a field only if its record of the last apply has it. Left alone, that record is of
the release that was undone, and whatever the undo brings back, such as a container's old name, would stay for good.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.marks import HELM_RELEASE, LAST_APPLIED
from rolloutgate.judge.objects.workload import without_restart
from rolloutgate.releases.undo.step import UndoStep, by_name, listed


def last_applied(body: Json, template: Json, annotations: Mapping[str, str | None]) -> str | None:
    """kubectl's record, as if the old template and annotations had been applied. None if it has kept none."""
    try:
        record = json.loads(fields.text(fields.mapping(body, "metadata", "annotations"), LAST_APPLIED))
    except ValueError:
        return None
    if not isinstance(record, dict) or not fields.mapping(record, "spec", "template"):
        return None
    restored = _as_applied(template, fields.mapping(body, "spec", "template"), record["spec"]["template"])
    # An apply that removed the mark of a restart would restart the pods.
    record["spec"]["template"] = without_restart(restored)
    meta = fields.mapping(record, "metadata")
    kept = {**fields.mapping(meta, "annotations"), **annotations}
    record["metadata"] = {**meta, "annotations": {name: value for name, value in kept.items() if value is not None}}
    return json.dumps(record, separators=(",", ":"), sort_keys=True, ensure_ascii=False) + "\n"


def _as_applied(old: Any, live: Any, applied: Any) -> Any:
    """`old`, less what the undo leaves as it is and no file has set: defaults, and what others have added."""
    if isinstance(old, dict) and isinstance(live, dict):
        applied = applied if isinstance(applied, dict) else {}
        own = (name for name in old if name in applied or old[name] != live.get(name))
        return {name: _as_applied(old[name], live.get(name), applied.get(name)) for name in own}
    if (old_items := by_name(old)) and (live_items := by_name(live)):
        items = _as_applied(old_items, live_items, by_name(applied))
        # An item that no file has held stays whole, since any of its fields may be the one that identifies it.
        return [item if name in by_name(applied) else old_items[name] for name, item in items.items()]
    return old


def apply_warnings(step: UndoStep) -> Iterator[str]:
    """The undo becomes the owner of the fields that it changes, and only kubectl's own record can be corrected."""
    meta = fields.mapping(step.lineage.body, "metadata")
    appliers = [
        fields.text(each, "manager")
        for each in fields.mappings(meta, "managedFields")
        if each.get("operation") == "Apply" and "f:template" in fields.mapping(each, "fieldsV1", "f:spec")
    ]
    changed = listed(each.path for each in step.differences if each.present is not None and each.restored is not None)
    added = listed(each.path for each in step.differences if each.present is None)
    keeps = f"keeps these even if its file lacks them, so remove them by hand then: {added}"
    if appliers:
        lead = f"the next server-side apply of {step.title} by {listed(appliers)}"
        if changed:
            yield f"{lead} conflicts if it changes these, unless it has --force-conflicts: {changed}"
        if added:
            yield f"{lead} {keeps}"
    elif added and HELM_RELEASE in fields.mapping(meta, "annotations"):
        yield f"the next helm upgrade of {step.title} {keeps}"
