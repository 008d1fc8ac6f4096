"""What the API server showed of each pod, from a watch of the soak's own. It shares no code with the operator.

Times are in seconds since the epoch. All processes share one clock, and one etcd numbers all writes in order.
"""

import json
import threading
import time
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

import urllib3

from hack.api import Api, ApiError, Json
from hack.cluster import eventually
from hack.objects import workload

_PODS = "/api/v1/pods"
_WAITING_CAUSES = {
    "InvalidImageName": "InvalidImage",
    "CreateContainerConfigError": "ConfigError",
    "ErrImagePull": "ImagePull",
    "ImagePullBackOff": "ImagePull",
}


@dataclass(frozen=True)
class Sighting:
    """One version of one pod. It was written between `earliest` and `received`."""

    uid: str
    name: str
    image: str
    version: int
    created: float
    earliest: float
    received: float
    # The pod's phase, or else Terminating or Gone.
    phase: str
    # By the pod's own stamps. None while it is not ready.
    ready_since: float | None = None
    restarts: int = 0
    # How long the last run lasted, if it crashed.
    last_run: float = 0
    # The reason that should fail a gate if this lasts, and the one for which a container last crashed.
    cause: str = ""
    crashed: str = ""
    # For people: the state of each container.
    detail: str = ""

    @property
    def active(self) -> bool:
        return self.phase in ("Pending", "Running")

    def __str__(self) -> str:
        ready = "" if self.ready_since is None else ", ready"
        return f"pod {self.name} ({self.image.partition(':')[2]}) {self.phase}{ready}: {self.detail}"


class Gap(NamedTuple):
    """The watch could not resume, so versions after `after_version` may be missing until the list that ended it."""

    after_version: int
    began: float
    ended: float


def seconds(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()


def sighting(pod: Json, received: float) -> Sighting:
    meta, status = pod["metadata"], pod["status"]
    containers = [*status.get("initContainerStatuses", []), *status.get("containerStatuses", [])]
    ready = [c for c in status.get("conditions", []) if (c["type"], c["status"]) == ("Ready", "True")]
    starts = [c["state"]["running"]["startedAt"] for c in containers if "running" in c["state"]]
    crashes = [crash for crash in map(_last_crash, containers) if crash]
    created = seconds(meta["creationTimestamp"])
    return Sighting(
        uid=meta["uid"],
        name=meta["name"],
        image=pod["spec"]["containers"][0]["image"],
        version=int(meta["resourceVersion"]),
        created=created,
        earliest=max([created, *(seconds(each["time"]) for each in meta.get("managedFields", []))]),
        received=received,
        phase="Terminating" if "deletionTimestamp" in meta else status["phase"],
        ready_since=max(map(seconds, [ready[0]["lastTransitionTime"], *starts])) if ready else None,
        restarts=max((c["restartCount"] for c in containers), default=0),
        last_run=max((seconds(each["finishedAt"]) - seconds(each["startedAt"]) for each in crashes), default=0),
        cause=next(filter(None, map(_cause, containers)), ""),
        crashed=_crash_reason(crashes[0]) if crashes else "",
        detail=", ".join(map(_describe, containers)) or ("bound" if pod["spec"].get("nodeName") else "not bound"),
    )


def _last_crash(container: Json) -> Json | None:
    ended = container["state"].get("terminated") or container.get("lastState", {}).get("terminated")
    return ended if ended and ended["exitCode"] and ended.get("finishedAt") else None


def _crash_reason(ended: Json) -> str:
    return "OutOfMemory" if ended["reason"] == "OOMKilled" else "CrashLoop"


def _cause(container: Json) -> str:
    waiting = container["state"].get("waiting", {})
    if waiting.get("reason") in _WAITING_CAUSES:
        return "" if "toomanyrequests" in waiting["message"] else _WAITING_CAUSES[waiting["reason"]]
    crash = _last_crash(container)
    return _crash_reason(crash) if crash and not container["ready"] else ""


def _describe(container: Json) -> str:
    ((state, about),) = container["state"].items()
    when = about.get("finishedAt") or about.get("startedAt")
    words = [container["name"], about.get("reason", state), when and f"at {when[11:19]}"]
    return " ".join(filter(None, words)) + f", {container['restartCount']} restarts"


class Recorder:
    """Records every pod under its `app` label, straight from the API server, across restarts of that server."""

    def __init__(self, api: Api) -> None:
        self.gaps: list[Gap] = []
        self._api = api
        self._by_app: dict[str, list[Sighting]] = {}
        self._present: dict[str, tuple[str, Sighting]] = {}
        self._version = 0
        self._last_written = time.time()
        self._stopped = threading.Event()
        self._list()
        threading.Thread(target=self._run, daemon=True).start()

    def sightings(self, app: str) -> list[Sighting]:
        return sorted(self._by_app.get(app, []), key=lambda each: each.version)

    def catch_up(self) -> None:
        """Returns once the record holds all that has been written so far."""
        marker = workload("Pod", f"marker-{time.time_ns()}", pod={"schedulingGates": [{"name": "never"}]})
        version = int(self._api.apply(marker, "default")["metadata"]["resourceVersion"])
        eventually(lambda: self._version >= version, 60, "the record of pods catches up")

    def stop(self) -> None:
        """Its thread ends with the next event, or with the API server."""
        self._stopped.set()

    def _run(self) -> None:
        expired = False
        while not self._stopped.is_set():
            try:
                if expired:
                    before, began = self._version, self._last_written
                    self._list()
                    self.gaps.append(Gap(before, began, time.time()))
                    expired = False
                self._watch()
            except ApiError as error:
                expired = expired or error.code == 410
                self._stopped.wait(0.1)
            except (urllib3.exceptions.HTTPError, json.JSONDecodeError):
                self._stopped.wait(0.1)

    def _watch(self) -> None:
        with closing(self._api.stream(_PODS, watch="1", resourceVersion=str(self._version))) as reply:
            for event in map(json.loads, reply):
                if self._stopped.is_set():
                    return
                if event["type"] == "ERROR":
                    raise ApiError(event["object"]["code"], event["object"]["message"])
                seen = sighting(event["object"], time.time())
                self._add(_app(event["object"]), replace(seen, phase="Gone") if event["type"] == "DELETED" else seen)
                self._version, self._last_written = seen.version, max(self._last_written, seen.earliest)

    def _list(self) -> None:
        listing = self._api.request("GET", _PODS)
        now, version = time.time(), int(listing["metadata"]["resourceVersion"])
        missing = dict(self._present)
        for pod in listing["items"]:
            seen = sighting(pod, now)
            known = missing.pop(seen.uid, None)
            if known is None or known[1].version != seen.version:
                # What it shows may have begun in a version that was missed.
                self._add(_app(pod), replace(seen, earliest=max(min(seen.earliest, self._last_written), seen.created)))
        for app, last in missing.values():
            self._add(app, replace(last, phase="Gone", version=version, received=now))
        self._version = version

    def _add(self, app: str, seen: Sighting) -> None:
        self._by_app.setdefault(app, []).append(seen)
        self._present[seen.uid] = app, seen
        if seen.phase == "Gone":
            del self._present[seen.uid]


def _app(pod: Json) -> str:
    return str(pod["metadata"].get("labels", {}).get("app", ""))
