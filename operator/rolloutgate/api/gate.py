"""A whole RolloutGate, read from its JSON form."""

import hashlib
from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rolloutgate.api import limits
from rolloutgate.api.adoption import Adoption, read_adoption
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import HistoryEntry, Metrics, Releases, StateChange, Status, TargetStatus
from rolloutgate.api.versions import Version, read_version

RETRY_ANNOTATION = "rolloutgate.io/retry"
T = TypeVar("T")


class Salvage(Struct, frozen=True):
    """What is worth keeping of a status that can no longer be trusted."""

    history: tuple[HistoryEntry, ...] = ()
    targets: tuple[TargetStatus, ...] = ()
    metrics: Metrics | None = None
    releases: Releases = Releases()
    notifications: tuple[StateChange, ...] = ()


_NOTHING_KEPT = Salvage()


class Gate(Struct, frozen=True, kw_only=True):
    """A RolloutGate: its identity, its spec, and the status that is stored with it."""

    namespace: str
    name: str
    # A spec that cannot be read is the sentence that says why.
    spec: Spec | str
    uid: str = ""
    generation: int = 1
    version: Version = 0
    labels: dict[str, str] = {}
    retry: str = ""
    # None until the gate is judged, and when the stored status fails its checksum, as after an edit by hand.
    status: Status | None = None
    # Only in the latter case.
    salvage: Salvage | None = None
    # None unless the operator made this gate, and maintains it.
    adoption: Adoption | None = None

    @property
    def kept(self) -> Status | Salvage:
        """What is stored of its past, whether or not the status is trusted."""
        return self.status or self.salvage or _NOTHING_KEPT


class _Metadata(Struct, rename="camel"):
    """The part of `metadata` that a Gate keeps."""

    name: str
    namespace: str = ""
    uid: str = ""
    generation: int = 1
    resource_version: str = ""
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None


def read_gate(body: Mapping[str, Any]) -> Gate:
    """Raises ValueError only for broken metadata, which no API server would serve."""
    try:
        meta = msgspec.convert(body.get("metadata"), _Metadata)
    except msgspec.ValidationError as error:
        raise ValueError(_located(error, "metadata")) from None
    annotations = meta.annotations or {}
    stored = body.get("status")
    status = _convert_or_none(stored, Status)
    if status and (status.checksum, status.checks_checksum) != (
        checksum(meta.uid, status),
        checks_checksum(meta.uid, status),
    ):
        status = None
    return Gate(
        namespace=meta.namespace,
        name=meta.name,
        spec=_read_spec(body.get("spec"), annotations),
        uid=meta.uid,
        generation=meta.generation,
        version=read_version(meta.resource_version),
        labels=meta.labels or {},
        retry=shorten(annotations.get(RETRY_ANNOTATION, "")),
        status=status,
        salvage=None if status or not isinstance(stored, dict) else _salvage(stored),
        adoption=read_adoption(meta.labels or {}, annotations),
    )


def checksum(uid: str, status: Status) -> str:
    """Covers what the next verdict builds on. Stored gates depend on this exact list: never change it."""
    attempt = status.attempt
    return digest(
        [
            uid,
            status.observed_generation,
            status.state,
            attempt.number,
            attempt.outcomes,
            [int(time.timestamp()) for time in (attempt.start_time, attempt.last_progress_time)],
            [attempt.stopped_millis, _second(attempt.stopped_since)],
            [
                [
                    *(row.uid, row.state, row.reason, row.fingerprint, row.result and row.result.passed),
                    *map(_second, (row.start_time, row.cause_since, row.short_since, row.empty_since)),
                ]
                for row in status.targets
            ],
        ]
    )


def checks_checksum(uid: str, status: Status) -> str:
    """Covers the samples that have been counted, and their clocks. Stored gates depend on this exact list too."""
    rows = [
        [
            *(row.name, row.state, row.reason, row.good, row.bad, row.revisions, row.restarts, row.no_data_millis),
            *map(_second, (row.start_time, row.ready_time, row.last_sample_time, row.last_no_data_time)),
        ]
        for row in status.checks
    ]
    return digest([uid, status.attempt.number, rows]) if rows else ""


def _second(time: datetime | None) -> int | None:
    return int(time.timestamp()) if time else None


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:12]


def shorten(value: str) -> str:
    """A value of any length in at most 128 characters, still fit to compare."""
    return value if len(value) <= 128 else f"{value[:100]}...{digest(value)}"


def stored_size(value: object) -> int:
    """Bytes that the API server needs for this value. Its encoder writes <, > and & as six bytes each."""
    encoded = msgspec.json.encode(value)
    return len(encoded) + 5 * sum(map(encoded.count, (b"<", b">", b"&", b"\xe2\x80\xa8", b"\xe2\x80\xa9")))


def _read_spec(raw: object, annotations: Mapping[str, str]) -> Spec | str:
    try:
        spec = msgspec.convert(_without_nulls(raw or {}), Spec)
    except msgspec.ValidationError as error:
        return _located(error, "spec")
    size = stored_size([spec, annotations])
    if size > limits.MAX_SPEC_BYTES:
        return f"spec and annotations take {size} bytes, and the limit is {limits.MAX_SPEC_BYTES}. Split the gate"
    return spec


def _without_nulls(value: object) -> object:
    """The API server drops a field that is null, so a file that has one means the same without it."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _located(error: msgspec.ValidationError, root: str) -> str:
    cause, _, place = str(error).partition(" - at `")
    return f"{root}{place.removeprefix('$').rstrip('`') if place.startswith('$') else ''}: {cause}"


def _convert_or_none(raw: object, shape: type[T]) -> T | None:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError:
        return None


def _each(raw: object, shape: type[T]) -> tuple[T, ...]:
    parts = (_convert_or_none(item, shape) for item in (raw if isinstance(raw, list) else ()))
    return tuple(part for part in parts if part is not None)


def _salvage(stored: Mapping[str, Any]) -> Salvage:
    return Salvage(
        _each(stored.get("history"), HistoryEntry),
        _each(stored.get("targets"), TargetStatus),
        _convert_or_none(stored.get("metrics"), Metrics),
        _convert_or_none(stored.get("releases"), Releases) or Releases(),
        _each(stored.get("notifications"), StateChange),
    )
