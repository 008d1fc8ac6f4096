"""One simulated container's life: pull, configure, run, exit, back off, restart."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from hack.api import Json
from hack.simnode.behaviour import Behaviour
from hack.simnode.nodes import timestamp

RETRY = 1.0


@dataclass
class Moment:
    """What one look at a pod may ask of the world, and what it asks for in return."""

    now: float
    clock_offset: float
    read: Callable[[str, str], Json | None]  # A Secret or ConfigMap of the pod's namespace, by plural and name.
    wake: float = math.inf
    warnings: list[tuple[str, str, str | None]] = field(default_factory=list)  # Reason, message, container.

    def reached(self, when: float) -> bool:
        """Whether that time has come. If not, the pod is looked at again then."""
        if when > self.now:
            self.wake = min(self.wake, when)
        return when <= self.now

    def stamp(self, when: float | None = None) -> str:
        return timestamp((self.now if when is None else when) + self.clock_offset)


class Container:
    """One container's state, which advances with the time."""

    def __init__(self, pod: Json, spec: Json, does: Behaviour, restart_policy: str, waiting: str) -> None:
        self.spec, self.does, self._policy = spec, does, restart_policy
        meta = pod["metadata"]
        self._pod = f"{meta['name']}_{meta['namespace']}({meta['uid']})"
        self.state: Json = {"waiting": {"reason": waiting}}
        self.ready = self.finished = False
        self._last: Json = {}
        self._runs = self._exits = 0
        self._image = spec["image"]
        self._started = self._ended = self._restart_at = 0.0
        self._first_pull: float | None = None

    @property
    def succeeded(self) -> bool:
        return self.finished and self.state["terminated"]["exitCode"] == 0

    def change(self, spec: Json, does: Behaviour) -> None:
        """A new image ends the running container. Until then it still shows as ready."""
        if spec["image"] != self.spec["image"]:
            self._first_pull, self._exits, self._restart_at = None, 0, 0
        self.spec, self.does = spec, does

    def stop(self, moment: Moment, code: int) -> None:
        if "running" in self.state:
            self._exit(moment, code)
        elif "waiting" in self.state:
            unknown = {"exitCode": 137, "reason": "ContainerStatusUnknown"}
            self.state = self._last or {"terminated": unknown}
        self.finished = True

    def advance(self, moment: Moment) -> None:
        if self.finished:
            return
        if "running" not in self.state:
            if not moment.reached(self._restart_at):
                if moment.reached(self._ended + 1):
                    message = f"back-off {self._delay():g}s restarting failed container={self.spec['name']}"
                    self._wait("CrashLoopBackOff", f"{message} pod={self._pod}")
                    self._warn(moment, "BackOff", f"Back-off restarting failed container {self.spec['name']}")
                return
            if not (self._pulled(moment) and self._configured(moment)):
                return
            self._wait("", "")
            self._runs, self._started, self._image = self._runs + 1, moment.now, self.spec["image"]
            self.state = {"running": {"startedAt": moment.stamp()}}
        self._run(moment)

    def _run(self, moment: Moment) -> None:
        does = self.does
        if self._image != self.spec["image"]:
            self._first_pull = self._first_pull or moment.now
            if moment.reached(self._first_pull + max(1, min(does.stops_after, 30))):
                self._exit(moment, 0)
                moment.reached(moment.now + 0.1)
            return
        ends = does.exits_after is not None and (does.crashes is None or self._exits < does.crashes)
        if ends and moment.reached(self._started + max(does.exits_after or 0, 0.2)):
            self._exit(moment, does.exit_code, does.out_of_memory)
            self._exits += 1
            self.finished = self._policy == "Never" or (self._policy == "OnFailure" and does.exit_code == 0)
            if not self.finished:
                self._restart_at = moment.now + max(self._delay(), 0.5)
                moment.reached(min(self._restart_at, moment.now + 1))
            return
        self.ready = does.ready_after is not None and moment.reached(self._started + does.ready_after)
        if not self.ready and not ends and "readinessProbe" in self.spec:
            self._warn(moment, "Unhealthy", "Readiness probe failed: connect: connection refused")

    def _delay(self) -> float:
        """The kubelet restarts at once the first time, then waits 10 s, doubling up to 5 minutes."""
        return 0 if self._exits < 2 else min(300, self.does.backoff * 2.0 ** min(self._exits - 2, 20))

    def _exit(self, moment: Moment, code: int, out_of_memory: bool = False) -> None:
        ended = {
            "exitCode": code,
            "reason": "OOMKilled" if out_of_memory else "Error" if code else "Completed",
            "startedAt": self.state["running"]["startedAt"],
            "finishedAt": moment.stamp(),
            "containerID": self._id(),
        }
        self.state, self.ready, self._ended = {"terminated": ended}, False, moment.now

    def _wait(self, reason: str, message: str) -> None:
        if "terminated" in self.state:
            self._last = self.state
        self.state = {"waiting": {"reason": reason, "message": message}}

    def _warn(self, moment: Moment, reason: str, message: str) -> None:
        moment.warnings.append((reason, message, self.spec["name"]))

    def _pulled(self, moment: Moment) -> bool:
        image, does = self.spec["image"], self.does
        if not does.valid_image:
            problem = f'couldn\'t parse image name "{image}": invalid reference format'
            self._wait("InvalidImageName", f'Failed to apply default image tag "{image}": {problem}')
            self._warn(moment, "InspectFailed", self.state["waiting"]["message"])
            return False
        first = self._first_pull = self._first_pull or moment.now
        if not does.pull_error or (does.pull_heals_after is not None and moment.reached(first + does.pull_heals_after)):
            return True
        error = f'failed to pull and unpack image "{image}": failed to resolve reference "{image}": {does.pull_error}'
        # The two reasons alternate, faster than on a real node so that a short test sees both.
        turn = int((moment.now - first) / 2)
        if turn % 2:
            self._wait("ImagePullBackOff", f'Back-off pulling image "{image}": ErrImagePull: {error}')
        else:
            self._wait("ErrImagePull", error)
        self._warn(moment, "Failed", f'Failed to pull image "{image}": {error}')
        moment.reached(first + (turn + 1) * 2 + 0.01)
        return False

    def _configured(self, moment: Moment) -> bool:
        sources = [*self.spec.get("envFrom", []), *(v.get("valueFrom", {}) for v in self.spec.get("env", []))]
        for field_name, reference in (item for source in sources for item in source.items()):
            kind = {"secret": "Secret", "configMap": "ConfigMap"}.get(
                field_name.removesuffix("Ref").removesuffix("Key")
            )
            if not kind or reference.get("optional"):
                continue
            found = moment.read(f"{kind.lower()}s", reference["name"])
            if found is None:
                problem = f'{kind.lower()} "{reference["name"]}" not found'
            elif "key" in reference and reference["key"] not in found.get("data", {}):
                problem = f"couldn't find key {reference['key']} in {kind} {found['metadata']['namespace']}/"
                problem += reference["name"]
            else:
                continue
            self._wait("CreateContainerConfigError", problem)
            self._warn(moment, "Failed", f"Error: {problem}")
            moment.reached(moment.now + RETRY)
            return False
        return True

    def _id(self) -> str:
        return "simulated://" + hashlib.sha256(f"{self._pod}/{self.spec['name']}/{self._runs}".encode()).hexdigest()

    def status(self) -> Json:
        running = "running" in self.state
        image = self.spec["image"] if "waiting" in self.state else self._image
        return {
            "name": self.spec["name"],
            "image": image,
            "imageID": f"sha256:{hashlib.sha256(self._image.encode()).hexdigest()}" if self._runs else "",
            **({"containerID": self._id()} if self._runs else {}),
            "ready": self.ready,
            "started": running,
            "restartCount": max(0, self._runs - 1),
            "state": self.state,
            "lastState": self._last,
        }
