"""The loop that plays the kubelet: two watches feed a queue of timed looks at pods and nodes.

Several threads share the queue, so that one slow request holds up no other pod.
"""

import heapq
import ipaddress
import logging
import math
import threading
import time
from datetime import UTC, datetime

from hack.api import MERGE, STRATEGIC, Api, ApiError, Json, Watch
from hack.simnode import lateness
from hack.simnode.behaviour import is_manual
from hack.simnode.events import Events
from hack.simnode.nodes import SIMULATED, clock_offset, is_up, node_status, timestamp
from hack.simnode.worker import PodWorker, with_status

log = logging.getLogger(__name__)
_HEARTBEAT = 10
_THREADS = 24
Key = tuple[str, str]  # ("node", name) or ("pod", uid)


class Kubelet:
    """Writes the status of every simulated node and of the pods on it."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._nodes: dict[str, Json] = {}
        self._objects: dict[str, Json] = {}
        self._workers: dict[str, PodWorker] = {}
        self._events = Events(api)
        self._addresses = ipaddress.ip_network("10.128.0.0/9").hosts()
        self._queue: list[tuple[float, Key]] = []
        self._due: dict[Key, float] = {}
        self._busy: set[Key] = set()
        self._changed = threading.Condition()

    def run(self) -> None:
        Watch(self._api, "/api/v1/nodes", self._on_node, labelSelector=SIMULATED)
        Watch(self._api, "/api/v1/pods", self._on_pod, fieldSelector="spec.nodeName!=")
        for _ in range(_THREADS - 1):
            threading.Thread(target=self._work, daemon=True).start()
        self._work()

    def _work(self) -> None:
        while True:
            key = kind, name = self._next()
            try:
                again = self._look_at_node(name) if kind == "node" else self._look_at_pod(name)
            except ApiError as error:
                if error.code not in (404, 409):
                    log.warning("%s %s: %s", kind, name, error)
                again = time.time() + (0.1 if error.code == 409 else 1)
            except Exception:  # One odd object must not take down every test's node.
                log.exception("cannot play %s %s", kind, name)
                again = math.inf
            with self._changed:
                self._busy.remove(key)
                self._schedule(key, min(again, self._due.pop(key, math.inf)))

    def _schedule(self, key: Key, when: float = 0) -> None:
        when = max(when, time.time())
        with self._changed:
            if when < self._due.get(key, math.inf):
                self._due[key] = when
                heapq.heappush(self._queue, (when, key))
                self._changed.notify()

    def _next(self) -> Key:
        """The next key that is due and that no other thread has. One that is busy is queued again afterwards."""
        with self._changed:
            while True:
                wait = self._queue[0][0] - time.time() if self._queue else None
                if wait is None or wait > 0:
                    self._changed.wait(wait)
                    continue
                when, key = heapq.heappop(self._queue)
                if self._due.get(key) == when and key not in self._busy:
                    del self._due[key]
                    self._busy.add(key)
                    self._changed.notify()  # Another thread must now wait for the next one.
                    return key

    def _on_node(self, change: str, node: Json) -> None:
        name = node["metadata"]["name"]
        if change == "DELETED":
            self._nodes.pop(name, None)
            return
        self._nodes[name] = node
        self._schedule(("node", name))
        for uid, pod in list(self._objects.items()):
            if pod["spec"]["nodeName"] == name:
                self._schedule(("pod", uid))

    def _on_pod(self, change: str, pod: Json) -> None:
        uid = pod["metadata"]["uid"]
        with self._changed:
            if change == "DELETED":
                self._objects.pop(uid, None)
            else:
                self._objects[uid] = _newer(pod, self._objects.get(uid, pod))
        self._schedule(("pod", uid))

    def _remember(self, pod: Json) -> Json:
        """Keeps what a request returned, as the watch may be behind. Returns the newest known copy."""
        uid = pod["metadata"]["uid"]
        with self._changed:
            if uid in self._objects:
                pod = self._objects[uid] = _newer(pod, self._objects[uid])
        return pod

    def _look_at_node(self, name: str) -> float:
        if not (node := self._nodes.get(name)):
            return math.inf
        if status := node_status(node, time.time()):
            self._api.request("PATCH", f"/api/v1/nodes/{name}/status", {"status": status}, MERGE)
        renewed = datetime.fromtimestamp(time.time() + clock_offset(node), UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        lease = {"holderIdentity": name, "leaseDurationSeconds": 40, "renewTime": renewed}
        self._api.apply(
            {"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": name}, "spec": lease},
            "kube-node-lease",
        )
        return time.time() + _HEARTBEAT

    def _look_at_pod(self, uid: str) -> float:
        if not (pod := self._objects.get(uid)):
            if (worker := self._workers.pop(uid, None)) and worker.unreported_since is not None:
                lateness.note(worker.pod, worker.unreported_since)
            self._events.forget(uid)
            return math.inf
        node = self._nodes.get(pod["spec"]["nodeName"])
        if not node:
            return math.inf
        meta = pod["metadata"]
        root = f"/api/v1/namespaces/{meta['namespace']}"
        path = f"{root}/pods/{meta['name']}"
        if not is_up(node):
            self._lose(pod, path)
            return math.inf
        stopped, wake = True, math.inf
        if pod["status"].get("phase") in ("Succeeded", "Failed"):
            # Nothing is left to report, even if the reply to the last write was lost.
            self._workers.pop(uid, None)
        elif not is_manual(pod):
            if uid not in self._workers:
                with self._changed:
                    address = str(next(self._addresses))
                self._workers[uid] = PodWorker(pod, address, lambda kind, name: self._read(f"{root}/{kind}/{name}"))
            worker = self._workers[uid]
            moment = worker.advance(pod, time.time(), clock_offset(node))
            self._events.report(pod, moment)
            self._write_statuses(worker, pod, path)
            stopped, wake = worker.stopped, moment.wake
        if stopped and meta.get("deletionGracePeriodSeconds"):
            self._api.request("DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": uid}})
        return wake

    def _write_statuses(self, worker: PodWorker, pod: Json, path: str) -> None:
        while (status := worker.next_status(time.time())) is not None:
            version = {"resourceVersion": pod["metadata"]["resourceVersion"]}
            patch = {"metadata": version, "status": with_status(pod, status)["status"]}
            try:
                pod = self._remember(self._api.request("PATCH", f"{path}/status", patch, MERGE))
            except ApiError as error:
                if error.code == 409:
                    self._remember(self._api.request("GET", path))
                raise
            lateness.note(pod, worker.reported())

    def _lose(self, pod: Json, path: str) -> None:
        """On a lost node only the Ready condition changes. The containers' statuses stay as they last were."""
        ready = any((c["type"], c["status"]) == ("Ready", "True") for c in pod["status"].get("conditions", []))
        if ready and not is_manual(pod):
            condition = {"type": "Ready", "status": "False", "lastTransitionTime": timestamp(time.time())}
            self._api.request("PATCH", f"{path}/status", {"status": {"conditions": [condition]}}, STRATEGIC)

    def _read(self, path: str) -> Json | None:
        try:
            return self._api.request("GET", path)
        except ApiError as error:
            if error.code != 404:
                raise
            return None


def _newer(one: Json, other: Json) -> Json:
    return max(one, other, key=lambda pod: int(pod["metadata"]["resourceVersion"]))
