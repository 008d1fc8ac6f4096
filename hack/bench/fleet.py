"""Deployments, ReplicaSets and pods of realistic size, written as their controllers and a kubelet would write them."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from hack.api import Json
from hack.bench.wire import Wire
from hack.objects import GATES, expect, resource, target

PODS = 10
APPS_PER_NAMESPACE = 50
_BEGAN = datetime.now(UTC)


def stamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).strftime("%Y-%m-%dT%H:%M:%SZ")


def _hex(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class App:
    """One Deployment with its ReplicaSet and pods."""

    namespace: str
    name: str
    pods: int = PODS

    @classmethod
    def numbered(cls, number: int) -> "App":
        return cls(f"team-{number // APPS_PER_NAMESPACE}", f"service-{number}")

    @property
    def image(self) -> str:
        return f"example.com/{self.namespace}/{self.name}:1.4.2"

    @property
    def replica_set(self) -> str:
        return f"{self.name}-{_hex(self.name)[:10]}"

    @property
    def pod_names(self) -> list[str]:
        return [f"{self.replica_set}-{number:05}" for number in range(self.pods)]

    @property
    def objects(self) -> list[tuple[str, str]]:
        """Each as its plural and name."""
        return [("deployments", self.name), ("replicasets", self.replica_set), *(("pods", n) for n in self.pod_names)]

    def path(self, plural: str, name: str = "") -> str:
        root = {"pods": "/api/v1", "rolloutgates": f"/apis/{GATES}"}.get(plural, "/apis/apps/v1")
        return f"{root}/namespaces/{self.namespace}/{plural}/{name}".rstrip("/")

    def counts(self, available: int) -> Json:
        present = {"observedGeneration": 1, "replicas": self.pods, "updatedReplicas": self.pods}
        return {**present, "readyReplicas": available, "availableReplicas": available}


async def create_workload(wire: Wire, app: App) -> Json:
    """A Deployment and its ReplicaSet, which is returned."""
    labels = {"app.kubernetes.io/name": app.name, "app.kubernetes.io/part-of": app.namespace, "tier": "backend"}
    annotations = {"checksum/config": _hex(app.name), "prometheus.io/scrape": "true", "prometheus.io/port": "9090"}
    template = {"metadata": {"labels": labels, "annotations": annotations}, "spec": _pod_spec(app)}
    spec = {"replicas": app.pods, "selector": {"matchLabels": labels}, "template": template}
    body = resource("apps/v1", "Deployment", app.name, metadata={"labels": labels}, spec=spec)
    deployment = await wire.request("POST", app.path("deployments"), body, fieldManager="helm")
    times = {"status": "True", "lastUpdateTime": stamp(), "lastTransitionTime": stamp()}
    conditions = [
        {"type": "Available", "reason": "MinimumReplicasAvailable", **times},
        {"type": "Progressing", "reason": "NewReplicaSetAvailable", **times},
    ]
    await wire.set_status(app.path("deployments", app.name), {**app.counts(app.pods), "conditions": conditions})

    template = deployment["spec"]["template"]
    labels = template["metadata"]["labels"] = {**labels, "pod-template-hash": app.replica_set[-10:]}
    spec = {"replicas": app.pods, "selector": {"matchLabels": labels}, "template": template}
    meta = {"labels": labels, "ownerReferences": [_owner(deployment)]}
    body = resource("apps/v1", "ReplicaSet", app.replica_set, metadata=meta, spec=spec)
    replica_set = await wire.request("POST", app.path("replicasets"), body, fieldManager="kube-controller-manager")
    counts = {key: value for key, value in app.counts(app.pods).items() if key != "updatedReplicas"}
    await wire.set_status(app.path("replicasets", app.replica_set), counts)
    return replica_set


async def create_app(wire: Wire, app: App) -> int:
    """A settled workload with its pods. Returns the size of a pod, as JSON."""
    replica_set, size = await create_workload(wire, app), 0
    template = replica_set["spec"]["template"]
    for name in app.pod_names:
        annotations = {**template["metadata"]["annotations"], **_network_annotations(name)}
        meta = {**template["metadata"], "annotations": annotations, "ownerReferences": [_owner(replica_set)]}
        spec = {**template["spec"], "nodeName": _node(name)}
        body = resource("v1", "Pod", name, metadata=meta, spec=spec)
        await wire.request("POST", app.path("pods"), body, fieldManager="kube-controller-manager")
        size = len(str(await set_ready(wire, app, name, ready=True, since=_ready_since(name))).replace(" ", ""))
    return size


def particulars(app: App) -> list[str]:
    """The strings in which one app's objects differ from another's, but for their UIDs."""
    of_pods = [(_node(pod), _ready_since(pod), *_network_annotations(pod).values()) for pod in app.pod_names]
    hashes = _hex(app.name), app.replica_set[-10:], _hex(app.image)
    return [app.namespace, app.name, *hashes, *(word for words in of_pods for word in words)]


async def create_gate(wire: Wire, app: App, targets: list[Json] | None = None) -> None:
    targets = targets or [target(name=app.name, expect=expect(app.image))]
    spec = {"release": "1.4.2", "stableSeconds": 0, "targets": targets}
    body = resource(GATES, "RolloutGate", app.name, metadata={"labels": {"team": app.namespace}}, spec=spec)
    await wire.request("POST", app.path("rolloutgates"), body, fieldManager="helm")


async def delete_app(wire: Wire, app: App) -> None:
    await wire.request("DELETE", app.path("rolloutgates", app.name))
    await delete_workload(wire, app)


async def delete_workload(wire: Wire, app: App) -> None:
    for plural, name in app.objects:
        await wire.request("DELETE", app.path(plural, name), gracePeriodSeconds="0")


async def set_ready(wire: Wire, app: App, pod: str, *, ready: bool, since: str) -> Json:
    steps = dict.fromkeys(("PodScheduled", "Initialized", "PodReadyToStartContainers"), True)
    conditions = [
        {"type": name, "status": str(value), "lastTransitionTime": since}
        for name, value in {**steps, "ContainersReady": ready, "Ready": ready}.items()
    ]
    container = {"name": "app", "image": app.image, "imageID": f"{app.image}@sha256:{_hex(app.image)}"}
    state = {"ready": ready, "started": True, "restartCount": 0, "state": {"running": {"startedAt": since}}}
    status = {
        "phase": "Running",
        "conditions": conditions,
        "containerStatuses": [{**container, **state, "containerID": f"containerd://{_hex(pod)}"}],
        "hostIP": "192.0.2.1",
        "podIP": "198.51.100.7",
        "startTime": since,
    }
    return await wire.set_status(app.path("pods", pod), status, "kubelet")


def _owner(owner: Json) -> Json:
    named = {key: owner["metadata"][key] for key in ("name", "uid")}
    return {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": True, **named}


def _node(pod: str) -> str:
    return f"node-{int(_hex(pod)[:4], 16) % 5000:04}"


def _ready_since(pod: str) -> str:
    return stamp(_BEGAN - timedelta(hours=1, seconds=int(_hex(pod)[:4], 16)))


def _network_annotations(pod: str) -> Json:
    """A network plugin gives each pod annotations that no other pod has."""
    address = "10.{}.{}.{}/32".format(*bytes.fromhex(_hex(pod)[:6]))
    return {"cni.example.com/containerID": _hex(pod), "cni.example.com/podIP": address}


def _pod_spec(app: App) -> Json:
    settings = ("LOG_LEVEL", "DATABASE_HOST", "CACHE_URL", "QUEUE_URL", "REGION", "FEATURE_FLAGS")
    container = {
        "name": "app",
        "image": app.image,
        "ports": [{"name": "http", "containerPort": 8080}, {"name": "metrics", "containerPort": 9090}],
        "env": [{"name": name, "value": f"{name.lower()}.{app.namespace}.example.com"} for name in settings],
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"memory": "256Mi"}},
        "readinessProbe": {"httpGet": {"path": "/ready", "port": "http"}},
        "livenessProbe": {"httpGet": {"path": "/live", "port": "http"}},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/app", "readOnly": True}],
    }
    return {"containers": [container], "volumes": [{"name": "config", "configMap": {"name": app.name}}]}
