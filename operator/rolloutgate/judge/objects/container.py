"""One container of a pod, trimmed."""

import sys
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.images import plainly_differ
from rolloutgate.judge.objects.probe import Probe, read_probe
from rolloutgate.judge.objects.records import Meta


class Exit(Struct, frozen=True, gc=False):
    """How one run of a container ended."""

    code: int
    reason: str
    # The length of the run. Both of its ends are by the node's clock, so drift cancels.
    seconds: float
    finished: datetime


class Container(Struct, frozen=True, gc=False):
    """A container's spec and status together."""

    name: str
    image: str
    init: bool
    # An init container that is meant to end, unlike a native sidecar.
    runs_once: bool
    # "waiting", "running", "terminated", or empty before the kubelet reports.
    state: str
    ready: bool
    restarts: int
    started: datetime
    # How it ended: now, or the last time.
    exit: Exit | None = None
    waiting_reason: str = ""
    waiting_message: str = ""
    memory_limit: str = ""
    # The probe that it has yet to pass, and that probe's initial delay.
    probe: str = ""
    probe_delay: int = 0
    # Its image was changed in place, and it still runs the old one.
    outdated: bool = False
    # When this run began, by the observer's clock, if it was watching.
    seen_started: datetime | None = None
    # The probes for which the kubelet kills it.
    liveness: Probe | None = None
    startup: Probe | None = None

    @property
    def sidecar(self) -> bool:
        """A native sidecar: an init container that runs for as long as its pod."""
        return self.init and not self.runs_once


def read_container(meta: Meta, body: Json, spec: Json, status: Json, init: bool) -> Container:
    state = fields.mapping(status, "state")
    image = fields.shared_text(spec, "image")
    running = "running" in state
    container = Container(
        fields.shared_text(spec, "name"),
        image,
        init,
        init and spec.get("restartPolicy") != "Always",
        "running" if running else "terminated" if "terminated" in state else "waiting" if "waiting" in state else "",
        status.get("ready") is True,
        fields.count(status, "restartCount"),
        fields.time(fields.mapping(state, "running"), "startedAt"),
    )
    pod_spec = fields.mapping(body, "spec")
    if "livenessProbe" in spec or "startupProbe" in spec:
        liveness, startup = read_probe("liveness", spec, pod_spec), read_probe("startup", spec, pod_spec)
        container = replace(container, liveness=liveness, startup=startup)
    if running and _may_be_edited(meta, pod_spec) and plainly_differ(image, fields.text(status, "image")):
        # A runtime may report another tag of the same image, so a start after the last change settles it.
        changed = _image_written(body)
        container = replace(container, outdated=changed is None or max(container.started, meta.created) < changed)
    ended = fields.mapping(state, "terminated") or fields.mapping(status, "lastState", "terminated")
    if container.ready and running and not ended:
        return container
    waiting = fields.mapping(state, "waiting")
    probe = None
    if running and not container.ready:
        starting = container.startup and status.get("started") is not True
        probe = container.startup if starting else read_probe("readiness", spec, pod_spec)
    return replace(
        container,
        exit=_exit(ended) if ended else None,
        waiting_reason=fields.shared_text(waiting, "reason"),
        waiting_message=clip(fields.text(waiting, "message"), 2000),
        memory_limit=sys.intern(clip(str(fields.mapping(spec, "resources", "limits").get("memory") or ""), 40)),
        probe=probe.title if probe else "",
        probe_delay=probe.delay if probe else 0,
    )


def carry_over(container: Container, before: Container | None) -> Container:
    """Keeps what only an earlier report of the container showed."""
    if before is None:
        return container
    same_run = container.state == "running" and (container.restarts, container.started) == (
        before.restarts,
        before.started,
    )
    if same_run and (before.outdated or container.image != before.image):
        # Changed and changed back before the kubelet acted, it runs the right image after all.
        reverted = before.outdated and container.image != before.image and not container.outdated
        return replace(container, outdated=not reverted)
    # Before Kubernetes 1.32, the back-off message leaves out why the pull failed.
    backing_off = container.waiting_reason == "ImagePullBackOff" and "ErrImagePull" not in container.waiting_message
    if (
        backing_off
        and container.image == before.image
        and before.waiting_reason in ("ErrImagePull", "ImagePullBackOff")
    ):
        return replace(container, waiting_message=before.waiting_message)
    return container


def _exit(ended: Json) -> Exit:
    started, finished = fields.time(ended, "startedAt"), fields.time(ended, "finishedAt")
    # A container that could not start reports 1970 as its start.
    seconds = max((finished - started).total_seconds(), 0) if started.year > 1970 else 0
    code = fields.optional_integer(ended, "exitCode") or 0
    return Exit(code, fields.shared_text(ended, "reason"), seconds, finished)


def _may_be_edited(meta: Meta, pod_spec: Json) -> bool:
    # Before Kubernetes 1.33 a pod has no generation. Controllers replace their pods, so only a bare one is suspect.
    if meta.generation is None:
        return not meta.owner
    # Each `kubectl debug` adds an ephemeral container, and moves the generation.
    return meta.generation > 1 and meta.generation > 1 + len(fields.mappings(pod_spec, "ephemeralContainers"))


def _image_written(body: Json) -> datetime | None:
    times = []
    for entry in fields.mappings(fields.mapping(body, "metadata"), "managedFields"):
        owned = fields.mapping(entry, "fieldsV1", "f:spec")
        if any("f:image" in str(value) for group, value in owned.items() if group != "f:ephemeralContainers"):
            times.append(fields.time(entry, "time"))
    return max(times, default=None)
