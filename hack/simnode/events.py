"""Warning Events about simulated pods. They are written in the background, so that no status waits for one."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from hack.api import Api, ApiError, Json
from hack.simnode.container import Moment

log = logging.getLogger(__name__)
_REPEAT = 10


class Events:
    """Counts the repeats of a warning in one Event, as a kubelet does."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._warned: dict[str, dict[tuple[str, str, str | None], Json]] = {}
        self._writers = ThreadPoolExecutor(4)

    def forget(self, uid: str) -> None:
        self._warned.pop(uid, None)

    def report(self, pod: Json, moment: Moment) -> None:
        meta = pod["metadata"]
        warned = self._warned.setdefault(meta["uid"], {})
        for warning in moment.warnings:
            reason, message, container = warning
            first = {"name": f"{meta['name'][:200]}.{time.time_ns():x}", "first": moment.stamp(), "count": 0, "at": 0}
            known = warned.setdefault(warning, first)
            if moment.now >= known["at"] + _REPEAT:
                about = {"apiVersion": "v1", "kind": "Pod", **{key: meta[key] for key in ("namespace", "name", "uid")}}
                if container:
                    main = any(c["name"] == container for c in pod["spec"]["containers"])
                    about["fieldPath"] = f"spec.{'containers' if main else 'initContainers'}{{{container}}}"
                known.update(count=known["count"] + 1, at=moment.now)
                event = {
                    "apiVersion": "v1",
                    "kind": "Event",
                    "metadata": {"name": known["name"]},
                    "involvedObject": about,
                    "type": "Warning",
                    "reason": reason,
                    "message": message,
                    "count": known["count"],
                    "firstTimestamp": known["first"],
                    "lastTimestamp": moment.stamp(),
                    "source": {"component": "simulated-kubelet", "host": pod["spec"]["nodeName"]},
                }
                self._writers.submit(self._write, event, meta["namespace"])
            moment.reached(known["at"] + _REPEAT)

    def _write(self, event: Json, namespace: str) -> None:
        try:
            self._api.apply(event, namespace)
        except ApiError as error:  # The next repeat makes up for it.
            log.warning("event %s: %s", event["metadata"]["name"], error)
