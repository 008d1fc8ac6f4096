"""The lines in the simulated node's log that say when it was slow to report a change, and how to read them back."""

import logging
import re
import time
from typing import NamedTuple

from hack.api import Json

log = logging.getLogger(__name__)
_WORTH_NOTING = 1.0
_LINE = re.compile(r"slow report: pod (\S+) of app (\S*) changed at ([\d.]+), shown at ([\d.]+)$", re.MULTILINE)


class SlowReport(NamedTuple):
    """A change to a pod, and when the API server learned of it or the pod went, in seconds since the epoch."""

    pod: str
    app: str
    changed: float
    shown: float


def note(pod: Json, changed: float) -> None:
    meta, now = pod["metadata"], time.time()
    if now - changed > _WORTH_NOTING:
        app = meta.get("labels", {}).get("app", "")
        log.warning("slow report: pod %s of app %s changed at %.3f, shown at %.3f", meta["name"], app, changed, now)


def slow_reports(log_text: str) -> list[SlowReport]:
    return [SlowReport(pod, app, float(changed), float(shown)) for pod, app, changed, shown in _LINE.findall(log_text)]
