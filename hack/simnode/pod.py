"""One simulated pod: mounts, init containers, containers and termination, summed up as a kubelet's status."""

from hack.api import Json
from hack.simnode.behaviour import behaviour
from hack.simnode.container import RETRY, Container, Moment


class Pod:
    """One pod's containers, in the order in which a kubelet starts them."""

    def __init__(self, pod: Json, address: str) -> None:
        spec = pod["spec"]
        waiting = "PodInitializing" if spec.get("initContainers") else "ContainerCreating"

        def make(container: Json, policy: str) -> Container:
            return Container(pod, container, behaviour(pod, container, policy != "Always"), policy, waiting)

        init_policy = "Never" if spec["restartPolicy"] == "Never" else "OnFailure"
        self._init = [make(c, c.get("restartPolicy", init_policy)) for c in spec.get("initContainers", [])]
        self._main = [make(c, spec["restartPolicy"]) for c in spec["containers"]]
        self._sidecars = [c for c in self._init if c.spec.get("restartPolicy") == "Always"]
        self._address = address
        self._mounted = self._initialized = False
        self._start_time = ""
        self._deleted_at: float | None = None
        self.stopped = False

    def advance(self, pod: Json, moment: Moment) -> Json:
        """Moves on to `moment.now`, and returns the status fields and conditions that the kubelet owns."""
        self._start_time = self._start_time or moment.stamp()
        specs = [*pod["spec"].get("initContainers", []), *pod["spec"]["containers"]]
        for container, spec in zip([*self._init, *self._main], specs, strict=True):
            sidecar = container in self._sidecars
            finishes = not sidecar and (container in self._init or pod["spec"]["restartPolicy"] != "Always")
            container.change(spec, behaviour(pod, spec, finishes))
        if "deletionTimestamp" in pod["metadata"]:
            self._terminate(pod, moment)
        elif self._mount(pod, moment):
            self._run(moment)
        return self._status(pod, moment)

    def _terminate(self, pod: Json, moment: Moment) -> None:
        self._deleted_at = self._deleted_at or moment.now
        grace = pod["metadata"].get("deletionGracePeriodSeconds", 0)
        needs = max(c.does.stops_after for c in self._main)
        if moment.reached(self._deleted_at + min(needs, grace)):
            for container in [*self._init, *self._main]:
                killed = needs > grace or container.does.exits_after is not None
                container.stop(moment, 137 if killed else 0)
            self.stopped = True

    def _mount(self, pod: Json, moment: Moment) -> bool:
        if self._mounted:
            return True
        for volume in pod["spec"].get("volumes", []):
            for source, key in (("configMap", "name"), ("secret", "secretName")):
                if source not in volume or volume[source].get("optional"):
                    continue
                if moment.read(f"{source.lower()}s", volume[source][key]) is None:
                    problem = f'{source.lower()} "{volume[source][key]}" not found'
                    message = f'MountVolume.SetUp failed for volume "{volume["name"]}" : {problem}'
                    moment.warnings.append(("FailedMount", message, None))
                    moment.reached(moment.now + RETRY)
                    return False
        self._mounted = True
        return True

    def _run(self, moment: Moment) -> None:
        for container in self._init:
            container.advance(moment)
            started = "running" in container.state if container in self._sidecars else container.succeeded
            if not started and not self._initialized:
                return
        self._initialized = True
        for container in self._main:
            container.advance(moment)
        if all(c.finished for c in self._main):
            for sidecar in self._sidecars:
                sidecar.stop(moment, 0)

    def _phase(self) -> str:
        if all(c.finished for c in self._main):
            return "Succeeded" if all(c.succeeded for c in self._main) else "Failed"
        if any(c.finished and not c.succeeded for c in self._init):
            return "Failed"
        statuses = [c.status() for c in self._main]
        return "Pending" if any("waiting" in s["state"] and not s["lastState"] for s in statuses) else "Running"

    def _status(self, pod: Json, moment: Moment) -> Json:
        phase = self._phase()
        before = {c["type"]: c for c in pod["status"].get("conditions", [])}
        unready = " ".join(c.spec["name"] for c in [*self._sidecars, *self._main] if not c.ready)
        pending = " ".join(c.spec["name"] for c in self._init if not c.succeeded)
        closed = [
            gate["conditionType"]
            for gate in pod["spec"].get("readinessGates", [])
            if before.get(gate["conditionType"], {}).get("status") != "True"
        ]
        ended = phase in ("Succeeded", "Failed")

        # Each is why the condition is False, or None if it is True.
        containers: Json | None = None
        if ended:
            containers = {"reason": "PodCompleted" if phase == "Succeeded" else "PodFailed"}
        elif unready:
            containers = {"reason": "ContainersNotReady", "message": f"containers with unready status: [{unready}]"}
        gates: Json | None = None
        if closed:
            message = ", ".join(f'corresponding condition of pod readiness gate "{g}" does not exist.' for g in closed)
            gates = {"reason": "ReadinessGatesNotReady", "message": message}
        initialized: Json | None = None
        if self._init and not self._initialized:
            message = f"containers with incomplete status: [{pending}]"
            initialized = {"reason": "ContainersNotInitialized", "message": message}
        problems = {
            "PodReadyToStartContainers": None if self._mounted and not ended else {},
            "Initialized": initialized,
            "Ready": containers or gates,
            "ContainersReady": containers,
            "PodScheduled": None,
        }
        conditions = []
        for kind, problem in problems.items():
            value, old = str(problem is None), before.get(kind, {})
            since = old.get("lastTransitionTime") if old.get("status") == value else moment.stamp()
            condition = {"type": kind, "status": value, "lastProbeTime": None, "lastTransitionTime": since}
            conditions.append({**condition, **(problem or {})})

        status = {
            "phase": phase,
            "startTime": self._start_time,
            "conditions": conditions,
            "containerStatuses": [c.status() for c in self._main],
        }
        if self._init:
            # A finished init container counts as ready.
            status["initContainerStatuses"] = [
                {**c.status(), "ready": c.ready if c in self._sidecars else c.succeeded} for c in self._init
            ]
        if self._mounted:
            status |= {"podIP": self._address, "podIPs": [{"ip": self._address}]}
        return status
