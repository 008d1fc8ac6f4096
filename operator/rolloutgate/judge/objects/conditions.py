"""`status.conditions` and `observedGeneration`, as any kind may report them."""

from datetime import datetime
from typing import NamedTuple

from rolloutgate.api.fields import Json, mappings, optional_integer, optional_time, text, time
from rolloutgate.api.text import clip


class ObjectCondition(NamedTuple):
    """One of a target's `status.conditions`."""

    type: str
    # "True", "False" or "Unknown".
    status: str
    reason: str
    message: str
    observed: int | None
    since: datetime
    updated: datetime

    @property
    def true(self) -> bool:
        return self.status == "True"

    def __str__(self) -> str:
        detail = ": ".join(part for part in (clip(self.reason, 80), clip(self.message)) if part)
        return f"{clip(self.type, 80)} is {self.status}" + (f" ({detail})" if detail else "")


def read_conditions(status: Json) -> dict[str, ObjectCondition]:
    """By type. Two of one type that disagree read as Unknown."""
    found: dict[str, ObjectCondition] = {}
    for raw in mappings(status, "conditions"):
        name, value = text(raw, "type"), str(raw.get("status")).capitalize()
        if value not in ("True", "False") or (name in found and found[name].status != value):
            value = "Unknown"
        since = time(raw, "lastTransitionTime")
        updated = optional_time(raw, "lastUpdateTime") or since
        found[name] = ObjectCondition(
            name, value, text(raw, "reason"), text(raw, "message"), observed_generation(raw), since, updated
        )
    return found


def observed_generation(parent: Json) -> int | None:
    """None if the field is absent. One that is present but no number matches no generation."""
    if parent.get("observedGeneration") is None:
        return None
    value = optional_integer(parent, "observedGeneration")
    return -1 if value is None else value
