"""The states that a kubelet reports for a pod. `revision` is its template's, and `at` is when it got into the state."""

from typing import NamedTuple

from tests.judge.objects import EARLIER, condition, image, merged, stamp


class Replica(NamedTuple):
    revision: int
    ready: bool
    patch: dict

    @property
    def active(self):
        ended = self.patch["status"]["phase"] in ("Failed", "Succeeded")
        return not ended and "deletionTimestamp" not in self.patch["metadata"]

    def but(self, **patch):
        return self._replace(patch=merged(self.patch, patch))

    def leaving(self, until):
        return self.but(metadata={"deletionTimestamp": stamp(until)})

    def beside(self, other, name="proxy", init=False, **spec):
        """With a further container, in the state that `other`'s is in."""
        status = other.patch["status"]["containerStatuses"][0] | {"name": name}
        container = {"name": name, "image": image(other.revision), **spec}
        if init:
            return self.but(spec={"initContainers": [container]}, status={"initContainerStatuses": [status]})
        containers = [{"name": "app", "image": image(self.revision)}, container]
        statuses = [*self.patch["status"]["containerStatuses"], status]
        return self.but(spec={"containers": containers}, status={"containerStatuses": statuses})


def _replica(revision, at, state, *, is_ready=False, phase="Running", drift=0, born=EARLIER, **container):
    status = {"name": "app", "image": image(revision), "state": state, "ready": is_ready, "restartCount": 0}
    conditions = [condition(name, is_ready, at + drift) for name in ("Ready", "ContainersReady")]
    written = {"manager": "kubelet", "operation": "Update", "subresource": "status", "time": stamp(at)}
    patch = {
        "metadata": {"creationTimestamp": stamp(born), "managedFields": [written]},
        "status": {"phase": phase, "conditions": conditions, "containerStatuses": [status | container]},
    }
    return Replica(revision, is_ready, patch)


def _ended(at, ran, code, reason):
    times = {"startedAt": stamp(at - ran), "finishedAt": stamp(at)}
    return {"terminated": {"exitCode": code, "reason": reason, **times}}


def running(revision=2, at=EARLIER, *, is_ready=False, restarts=0, ran=1, started=None, drift=0):
    """After `restarts`, its previous run lasted `ran` seconds. `drift` is how far the node's clock is ahead."""
    started = (at if started is None else started) + drift
    last = {"restartCount": restarts, "lastState": _ended(started, ran, 3, "Error")} if restarts else {}
    return _replica(revision, at, {"running": {"startedAt": stamp(started)}}, is_ready=is_ready, drift=drift, **last)


def ready(revision=2, at=EARLIER, **options):
    return running(revision, at, is_ready=True, **options)


def unready(revision=2, at=EARLIER, delay=0, **options):
    probe = {"httpGet": {"port": 8080, "path": "/healthz?token=hunter2"}, "initialDelaySeconds": delay}
    container = {"name": "app", "image": image(revision), "readinessProbe": probe}
    return running(revision, at, **options).but(spec={"containers": [container]})


def waiting(reason="ContainerCreating", message="", revision=2, at=0, **options):
    return _replica(revision, at, {"waiting": {"reason": reason, "message": message}}, phase="Pending", **options)


def exited(revision=2, at=0, *, code=3, reason="Error", restarts=0, ran=1, phase="Running"):
    state = _ended(at, ran, code, reason)
    state["terminated"]["message"] = "password=hunter2"
    return _replica(revision, at, state, restartCount=restarts, phase=phase)


def crashing(revision=2, at=0, *, code=3, reason="Error", restarts=3, ran=1, **options):
    state = {"waiting": {"reason": "CrashLoopBackOff", "message": "back-off 40s restarting failed container"}}
    return _replica(revision, at, state, restartCount=restarts, lastState=_ended(at, ran, code, reason), **options)


def unschedulable(revision=2):
    why = condition("PodScheduled", False, reason="Unschedulable", message="0/3 nodes are available: Insufficient cpu.")
    return waiting(revision=revision).but(spec={"nodeName": ""}, status={"conditions": [why], "containerStatuses": []})


def stranded(revision=2, at=0):
    """Its node has gone silent: the node controller marks it unready, and the rest is the kubelet's last word."""
    conditions = [condition("Ready", False, at), condition("ContainersReady")]
    return ready(revision).but(status={"conditions": conditions})._replace(ready=False)


def evicted(revision=2, at=0):
    return exited(revision, at, code=137, phase="Failed").but(status={"reason": "Evicted"})


def probed(replica, name="liveness", **timings):
    """With a liveness or startup probe. Its pod takes at most 1 s to stop."""
    container = {"name": "app", "image": image(replica.revision), f"{name}Probe": {"tcpSocket": {"port": 9}, **timings}}
    return replica.but(spec={"containers": [container], "terminationGracePeriodSeconds": 1})


def last_exit(replica, code, reason="Error"):
    """Its previous run ended in this way."""
    (status,) = replica.patch["status"]["containerStatuses"]
    ended = {"lastState": {"terminated": {"exitCode": code, "reason": reason}}}
    return replica.but(status={"containerStatuses": [merged(status, ended)]})
