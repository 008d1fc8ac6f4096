"""PersistentVolumeClaim: Bound as it asks, or waiting for a consumer that is itself ordered after the gate."""

from msgspec.structs import replace

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.gate import digest
from rolloutgate.api.kinds import STORAGE_CLASS, Key
from rolloutgate.api.reasons import Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Finding, as_reported, failing
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.event import latest_event
from rolloutgate.judge.objects.pod import Pod, claim_link
from rolloutgate.judge.objects.quantities import parse_quantity
from rolloutgate.judge.objects.records import Meta, PlainRecord, Record, ReportedStatus
from rolloutgate.judge.rules.context import RuleContext

# The scheduler sets this annotation once a pod that uses the claim has a node.
SELECTED_NODE = "volume.kubernetes.io/selected-node"


class Claim(Record, frozen=True, gc=False, kw_only=True):
    """A PersistentVolumeClaim."""

    phase: str
    storage_class: str
    # It names its volume, so it binds without a consumer.
    prebound: bool
    # A resize or a new VolumeAttributesClass that its volume has yet to get. AwaitingConsumer if only a mount is left.
    change: ReportedStatus | None = None

    @property
    def change_pending(self) -> bool:
        return self.change is not None


class StorageClass(PlainRecord, frozen=True, gc=False, kw_only=True):
    """A StorageClass, which says when its claims bind."""

    waits_for_consumer: bool


def trim(meta: Meta, body: Json) -> Claim:
    spec, status = fields.mapping(body, "spec"), fields.mapping(body, "status")
    phase = fields.text(status, "phase")
    return Claim(
        meta=meta,
        phase=phase,
        request=digest([spec.get("resources"), spec.get("volumeAttributesClassName")]),
        change=(_resize(spec, status) or _modification(spec, status)) if phase == "Bound" else None,
        storage_class=fields.text(spec, "storageClassName"),
        prebound=bool(fields.text(spec, "volumeName")),
    )


def _resize(spec: Json, status: Json) -> ReportedStatus | None:
    wanted, actual = fields.mapping(spec, "resources", "requests"), fields.mapping(status, "capacity")
    asked, has = (parse_quantity(each.get("storage")) for each in (wanted, actual))
    if asked is None or has is None or has >= asked:
        return None
    resize = f"its resize from {actual['storage']} to {wanted['storage']}"
    true = {name: each for name, each in read_conditions(status).items() if each.true}
    error = true.get("ControllerResizeError") or true.get("NodeResizeError")
    # What the status says of a resize is about `allocatedResources`, which may be an earlier request.
    current = parse_quantity(fields.mapping(status, "allocatedResources").get("storage")) in (None, asked)
    stage = fields.text(fields.mapping(status, "allocatedResourceStatuses"), "storage") if current else ""
    if stage.endswith(("Infeasible", "Failed")):
        since = error.since if error else fields.LONG_AGO
        return ReportedStatus(Reason.TARGET_FAILED, f"{resize} was refused: {error or clip(stage, 40)}", since)
    if not error and current and (stage == "NodeResizePending" or "FileSystemResizePending" in true):
        return ReportedStatus(Reason.AWAITING_CONSUMER, resize)
    return ReportedStatus(Reason.ROLLING_OUT, f"{resize} has not finished" + (f": {error}" if error else ""))


def _modification(spec: Json, status: Json) -> ReportedStatus | None:
    wanted = fields.text(spec, "volumeAttributesClassName")
    if wanted in ("", fields.text(status, "currentVolumeAttributesClassName")):
        return None
    change, progress = (
        f"its change to VolumeAttributesClass {clip(wanted)}",
        fields.mapping(status, "modifyVolumeStatus"),
    )
    if (progress.get("status"), progress.get("targetVolumeAttributesClassName")) == ("Infeasible", wanted):
        return ReportedStatus(Reason.TARGET_FAILED, f"{change} was refused")
    return ReportedStatus(Reason.ROLLING_OUT, f"{change} has not finished")


def trim_class(meta: Meta, body: Json) -> StorageClass:
    waits = body.get("volumeBindingMode") == "WaitForFirstConsumer"
    return StorageClass(
        meta=meta, reading=ReportedStatus(Reason.ROLLOUT_COMPLETE, "it exists"), waits_for_consumer=waits
    )


def judge(claim: Claim, look: RuleContext) -> Finding:
    if claim.change:
        # It goes on serving as it is.
        return replace(_changing(claim, claim.change, look), sufficient=True)
    if claim.phase == "Bound":
        return Finding(Reason.ROLLOUT_COMPLETE, "it is bound")
    if claim.phase == "Lost":
        return failing(Reason.TARGET_FAILED, "it is Lost: its volume is gone", claim.meta.created)
    name = clip(claim.storage_class)
    storage_class = look.snapshot.get(Key(STORAGE_CLASS, "", claim.storage_class))
    if claim.prebound or not name:
        why = "it is waiting for a volume"
    elif not look.can_read(STORAGE_CLASS):
        why = "StorageClasses cannot be read, so it must be Bound even if its class waits for a consumer"
    elif not isinstance(storage_class, StorageClass):
        why = f"StorageClass {name} was not found"
    elif claim.phase == "Pending" and storage_class.waits_for_consumer and not _has_consumer(claim, look):
        return Finding(Reason.AWAITING_CONSUMER, f"StorageClass {name} binds it when a pod first uses it")
    else:
        event = latest_event(look.snapshot, claim.meta.uid, "ProvisioningFailed")
        why = clip(event.message) if event else f"it is waiting for a volume of StorageClass {name}"
    return Finding(Reason.ROLLING_OUT, f"it is not bound: {why}")


def _changing(claim: Claim, change: ReportedStatus, context: RuleContext) -> Finding:
    reason, message, _ = change
    if reason is Reason.TARGET_FAILED:
        return as_reported(change)
    if reason is not Reason.AWAITING_CONSUMER:
        event = latest_event(context.snapshot, claim.meta.uid, "VolumeResizeFailed")
        return Finding(reason, f"{message} ({clip(event.message)})" if event else message)
    if not _is_used(claim, context):
        return Finding(reason, f"{message} finishes when a pod next mounts it")
    advice = "If its driver cannot grow a mounted volume, restart the pod that uses it"
    return Finding(Reason.ROLLING_OUT, f"{message} waits for its node to grow the file system. {advice}")


def _has_consumer(claim: Claim, context: RuleContext) -> bool:
    return SELECTED_NODE in claim.meta.annotations or _is_used(claim, context)


def _is_used(claim: Claim, context: RuleContext) -> bool:
    users = context.snapshot.children(claim_link(claim.meta.key.namespace, claim.meta.name))
    return any(isinstance(pod, Pod) and pod.active for pod in users)
