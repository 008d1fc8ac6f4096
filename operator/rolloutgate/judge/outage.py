"""After an outage of the API server, objects are out of date until those who write them have come back too."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from rolloutgate.api.fields import LONG_AGO

# A shorter break is a connection that was reset, and delays no kubelet or controller.
LEAST_SECONDS = 2
# A kubelet tries every 10 s to report what the API server has missed.
KUBELETS_CATCH_UP = timedelta(seconds=12)
LONGEST_BACKOFF_SECONDS = 130


class Outage(NamedTuple):
    """When the API server came back, and how long verdicts wait after that."""

    ended: datetime = LONG_AGO
    # Until then, no clock fails a gate.
    calm_until: datetime = LONG_AGO
    # Until then, a controller may still be backing off, so a rollout that shows no cause does not fail either.
    controllers_back: datetime = LONG_AGO

    def then(self, ended: datetime, seconds: float) -> "Outage":
        """The next outage. A short one does not cut short the recovery from a long one."""
        catch_up = timedelta(seconds=min(max(2 * seconds, 15), 60))
        # client-go doubles its pause, to at most a minute. It then finds its watch expired, and pauses once more.
        backoff = timedelta(seconds=min(6 * seconds + 5, LONGEST_BACKOFF_SECONDS))
        return latest([self, Outage(ended, ended + catch_up, ended + backoff)])


NONE = Outage()


def shared(outages: Sequence[Outage]) -> Outage:
    """As much as all of these have in common."""
    return Outage(*map(min, zip(*outages, strict=True))) if outages and NONE not in outages else NONE


def latest(outages: Iterable[Outage]) -> Outage:
    real = [each for each in outages if each is not NONE]
    return Outage(*map(max, zip(*real, strict=True))) if real else NONE
