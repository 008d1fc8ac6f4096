"""Warning Events: the only place where some causes are reported."""

from datetime import datetime

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.records import Meta, Record
from rolloutgate.judge.objects.snapshot import Snapshot

# A kubelet says these of a pod that it evicts, or refuses to run.
EVICTIONS = frozenset(
    {
        "AppArmor",
        "Evicted",
        "NodePorts",
        "OutOfcpu",
        "OutOfephemeral-storage",
        "OutOfmemory",
        "OutOfpods",
        "PodOSNotSupported",
        "SMTAlignmentError",
        "SysctlForbidden",
        "TopologyAffinityError",
        "UnexpectedAdmissionError",
    }
)
# The rest are never stored.
REASONS = EVICTIONS | frozenset(
    {
        "Failed",
        "FailedAttachVolume",
        "FailedCreate",
        "FailedCreatePodSandBox",
        "FailedDaemonPod",
        "FailedMapVolume",
        "FailedMount",
        "FailedPostStartHook",
        "NetworkNotReady",
        "ProvisioningFailed",
        "RecreatingFailedPod",
        "Unhealthy",
        "VolumeResizeFailed",
    }
)
# The API server cuts a generateName to this length, and adds five characters.
_LONGEST_PREFIX = 58


class Event(Record, frozen=True, gc=False, kw_only=True):
    """A Warning Event, of either of the two Event APIs."""

    # The UID of the object that it is about.
    about: str
    reason: str
    message: str
    times: int
    first: datetime
    last: datetime
    about_name: str = ""
    # From a kubelet: its node, and the container that it is about, if any.
    node: str = ""
    container: str = ""

    @property
    def parents(self) -> tuple[str, ...]:
        if not self.about or self.reason not in EVICTIONS:
            return (self.about,) if self.about else ()
        # The pod may be gone, and then only its name tells whose it was. That ends in an ordinal or a random suffix.
        prefixes = {self.about_name.rstrip("0123456789"), self.about_name[:-5]}
        return self.about, *sorted({eviction_link(self.meta.key.namespace, prefix) for prefix in prefixes})


def eviction_link(namespace: str, prefix: str) -> str:
    """The parent under which the evictions of pods are found whose names are this prefix and a suffix."""
    return f"evicted/{namespace}/{prefix[:_LONGEST_PREFIX]}"


def trim(meta: Meta, body: Json) -> Event:
    series = fields.mapping(body, "series")
    first = fields.optional_time(body, "firstTimestamp") or fields.optional_time(body, "eventTime") or meta.created
    about = fields.mapping(body, "involvedObject") or fields.mapping(body, "regarding")
    reason, message = fields.shared_text(body, "reason"), fields.text(body, "message") or fields.text(body, "note")
    if reason == "Unhealthy":
        # What follows is the probe's own output, which may hold anything.
        message = message.removeprefix("(combined from similar events): ").partition(":")[0]
    return Event(
        meta=meta,
        about=fields.text(about, "uid"),
        about_name=fields.text(about, "name"),
        node=fields.shared_text(fields.mapping(body, "source"), "host")
        or fields.shared_text(body, "reportingInstance"),
        container=fields.text(about, "fieldPath").partition("{")[2].removesuffix("}"),
        reason=reason,
        message=clip(message, 1000),
        times=fields.count(series or body, "count", 1),
        first=first,
        last=fields.optional_time(series, "lastObservedTime") or fields.optional_time(body, "lastTimestamp") or first,
    )


def events(snapshot: Snapshot, uid: str, *reasons: str) -> list[Event]:
    return [each for each in snapshot.children(uid) if isinstance(each, Event) and each.reason in reasons]


def probe_failures(snapshot: Snapshot, uid: str, container: str, probe: str) -> list[Event]:
    """`probe` is Liveness or Startup. A probe that "errored" could not be run, and the kubelet disregards that."""
    found = events(snapshot, uid, "Unhealthy")
    return [each for each in found if each.container in (container, "") and each.message == f"{probe} probe failed"]


def latest_event(snapshot: Snapshot, uid: str, *reasons: str, about: str = "") -> Event | None:
    found = (each for each in events(snapshot, uid, *reasons) if about in each.message)
    return max(found, key=lambda each: (each.last, each.meta.name), default=None)
