"""The annotation on the Lease by which a leader tells the next one of the API server's last outage."""

from datetime import datetime, timedelta

from rolloutgate.api.fields import optional_time
from rolloutgate.judge.outage import LONGEST_BACKOFF_SECONDS, NONE, Outage

KEY = "rolloutgate.io/last-outage"
# The names of an Outage's times, in order. Replicas of different versions read each other's, so these must not change.
_NAMES = ("ended", "calm_until", "controllers_back")
# How far the writer's clock may be ahead of ours.
_CLOCK_SKEW = timedelta(seconds=10)


def to_text(outage: Outage) -> str:
    """For example `ended=2026-01-01T00:00:00+00:00 calm_until=... controllers_back=...`."""
    return " ".join(f"{name}={moment.isoformat()}" for name, moment in zip(_NAMES, outage, strict=True))


def from_text(text: str, now: datetime) -> Outage:
    """NONE for text that `to_text` did not write, or whose times lie further ahead than those of any real outage."""
    written = {name: value for name, _, value in (part.partition("=") for part in text.split())}
    moments = [moment for name in _NAMES if (moment := optional_time(written, name))]
    if len(moments) != len(_NAMES):
        return NONE
    outage = Outage(*moments)
    if outage.ended > now + _CLOCK_SKEW or max(outage) > outage.ended + timedelta(seconds=LONGEST_BACKOFF_SECONDS):
        return NONE
    return outage
