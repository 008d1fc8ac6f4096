"""The rollouts that the peers are compared on, each with its right answer."""

from typing import NamedTuple

from hack.api import Json
from hack.objects import V1, V2, workload

_SERVE = 'trap "exit 0" TERM; httpd -f -p 8080 & wait'
_PROBE = {"readinessProbe": {"tcpSocket": {"port": 8080}, "periodSeconds": 1}}
_NEVER_READY = {"readinessProbe": {"tcpSocket": {"port": 9}}}


class Rollout(NamedTuple):
    """One release to apply, and what a gate should say of it."""

    name: str
    after: Json
    # The reason that a gate should name. Empty if the rollout is healthy.
    cause: str = ""
    # The healthy release that it replaces, if any.
    before: Json | None = None


def _upgrade(name: str, cause: str = "", kind: str = "Deployment", image: str = V2, **change: object) -> Rollout:
    return Rollout(name, workload(kind, image=image, **change), cause, workload(kind, image=V1))  # type: ignore[arg-type]


_ON_DELETE = {"type": "OnDelete"}
_HUNGRY = "exec busybox dd if=/dev/zero of=/dev/null bs=100M count=1"

ROLLOUTS = (
    _upgrade("Healthy Deployment", replicas=2),
    _upgrade("Healthy StatefulSet", kind="StatefulSet", replicas=2),
    _upgrade("Healthy DaemonSet", kind="DaemonSet"),
    _upgrade("Healthy, ready after 90 s", run=f"sleep 90; {_SERVE}", container=_PROBE),
    _upgrade(
        "Healthy after two early crashes",
        run=f"test -e /state/2 || {{ test -e /state/1 && touch /state/2; touch /state/1; exit 1; }}; {_SERVE}",
        container={**_PROBE, "volumeMounts": [{"name": "state", "mountPath": "/state"}]},
        pod={"volumes": [{"name": "state", "emptyDir": {}}]},
    ),
    _upgrade("Crash loop", "CrashLoop", run="exit 3", container=_NEVER_READY),
    _upgrade(
        "Out of memory", "OutOfMemory", run=_HUNGRY, container={"resources": {"limits": {"memory": "20Mi"}}, **_PROBE}
    ),
    _upgrade("Missing image", "ImagePull", image="localhost/app:absent"),
    _upgrade("Invalid image name", "InvalidImage", image="localhost/App:2"),
    _upgrade("Missing Secret", "ConfigError", container={"envFrom": [{"secretRef": {"name": "db-login"}}]}),
    _upgrade("No node fits", "Unschedulable", container={"resources": {"requests": {"cpu": "640"}}}),
    _upgrade("Crashes 4 s after each start", "CrashLoop", run="sleep 4; exit 3"),
    _upgrade("StatefulSet in a crash loop", "CrashLoop", "StatefulSet", run="exit 3", container=_NEVER_READY),
    _upgrade("DaemonSet with a missing image", "ImagePull", "DaemonSet", "localhost/app:absent"),
    Rollout(
        "OnDelete StatefulSet, missing image",
        workload("StatefulSet", image="localhost/app:absent", updateStrategy=_ON_DELETE),
        "ImagePull",
    ),
    Rollout("Job that fails after 15 s", workload("Job", run="sleep 15; exit 1", backoffLimit=0), "JobFailed"),
)


def shows_cause(obj: Json, cause: str) -> bool:
    """Whether this pod or Job is the API's word that something is wrong. Written apart from the judge."""
    status = obj.get("status", {})
    conditions = {(each["type"], each["status"]) for each in status.get("conditions", [])}
    if cause in ("Unschedulable", "JobFailed"):
        return (("PodScheduled", "False") if cause == "Unschedulable" else ("Failed", "True")) in conditions
    if obj["metadata"].get("deletionTimestamp"):
        return False
    for container in status.get("containerStatuses", []):
        waiting = container["state"].get("waiting", {}).get("reason")
        if "terminated" in container["state"] or waiting not in (None, "ContainerCreating"):
            return True
    return False
