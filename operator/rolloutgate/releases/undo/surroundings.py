"""What an old pod template reads, and an undo does not restore: objects that are gone, and changed configuration."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from rolloutgate.api import fields, kinds
from rolloutgate.api.fields import LONG_AGO, Json
from rolloutgate.api.kinds import BUILT_IN, Key
from rolloutgate.judge.objects.records import read_meta
from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases import revisions
from rolloutgate.releases.undo.references import Reference, references_of
from rolloutgate.releases.undo.step import Obstacle, UndoStep, listed

# The pod annotations by which charts roll their pods when configuration changes, such as `checksum/config`.
_CHECKSUM = re.compile(r"checksum|(config|secret).*(hash|sha)", re.IGNORECASE)
_CONFIGURATION = (kinds.CONFIG_MAP, kinds.SECRET)


class Found(NamedTuple):
    """All that is kept of an object that pods read. It holds no value."""

    exists: bool
    keys: frozenset[str] = frozenset()
    # When it was last written by anyone who has set its data. The server does not say which field changed.
    written: datetime = LONG_AGO


class Surroundings:
    """Reads each object once for all the steps of a plan."""

    def __init__(self, client: Client) -> None:
        self._client = client
        # None where reading is forbidden.
        self._read: dict[Key, Found | None] = {}

    async def warnings(self, step: UndoStep) -> list[str]:
        wanted = sorted(references_of(step.to.template))
        found = {each: await self._find(Key(each.kind, step.key.namespace, each.name)) for each in wanted}
        worked_at = max(step.to.created, step.passed_at or LONG_AGO)
        if any(each and each.written > worked_at for each in found.values()):
            worked_at = max(worked_at, await self._last_good_start(step))
        return [*missing(step, found), *changed(step, found, worked_at)]

    async def _find(self, key: Key) -> Found | None:
        if key not in self._read:
            try:
                self._read[key] = _summed_up(key, await self._client.find(BUILT_IN[key.kind], key.namespace, key.name))
            except ApiError as error:
                if error.code != 403:
                    raise
                self._read[key] = None
        return self._read[key]

    async def _last_good_start(self, step: UndoStep) -> datetime:
        """A ready pod of the old revision shows that the configuration of its time will do."""
        pods = await revisions.pods_of(self._client, step.lineage.workload) or ()
        good = (pod.meta.created for pod in pods if pod.ready and revisions.hash_of(pod) == step.to.hash)
        return max(good, default=LONG_AGO)


def _summed_up(key: Key, body: Json | None) -> Found:
    if body is None or (key.kind == kinds.CLAIM and read_meta(key.kind, body).deleted):
        return Found(exists=False)
    writers = fields.mappings(fields.mapping(body, "metadata"), "managedFields")
    of_data = (each for each in writers if fields.mapping(each, "fieldsV1").keys() & {"f:data", "f:binaryData"})
    keys = frozenset({*fields.mapping(body, "data"), *fields.mapping(body, "binaryData")})
    return Found(True, keys, max((fields.time(each, "time") for each in of_data), default=LONG_AGO))


def missing(step: UndoStep, found: Mapping[Reference, Found | None]) -> Iterator[str]:
    present = references_of(step.present_template)
    gone, unknown = [], []
    for each, state in found.items():
        if state is None:
            # What the present pods read as well would be failing them too.
            unknown += [each.title] if each not in present and not each.optional else []
        elif not state.exists and not each.optional:
            gone.append(each.title)
        elif each.key and each.key not in state.keys and not each.optional:
            gone.append(f"key {each.key} of {each.title}")
    old = f"revision {step.to.number} of {step.title}"
    if gone:
        yield Obstacle(f"{old} needs what is gone: {listed(gone)}. Restore that first, or its pods will not start")
    if unknown:
        yield f"{old} needs what you may not read, so check that it still exists: {listed(unknown)}"


def changed(step: UndoStep, found: Mapping[Reference, Found | None], worked_at: datetime) -> Iterator[str]:
    """`worked_at` is the last moment at which the old revision is known to have worked."""
    old, present = (_checksums(each) for each in (step.to.template, step.present_template))
    moved = sorted(name for name in old if name in present and old[name] != present[name])
    remedy = "The undo leaves that as it is, so the old pods will read the new values. Restore them first"
    if moved:
        # An object with a new name for each content, as Kustomize makes, is not shared, and is as it was.
        read_now = {each.title for each in references_of(step.present_template)}
        shared = {e.title: state for e, state in found.items() if e.kind in _CONFIGURATION and e.title in read_now}
        suspects = [title for title, state in shared.items() if state and state.written > step.to.created] or shared
        if suspects:
            yield Obstacle(f"{listed(moved)} of {step.title} shows a change to {listed(suspects, ' or ')}. {remedy}")
    elif not old.keys() & present.keys():
        # Secrets are left out: they are renewed all the time, as certificates are.
        written = [
            each.title
            for each, state in found.items()
            if each.kind == kinds.CONFIG_MAP and state and state.written > worked_at
        ]
        if written:
            yield Obstacle(
                f"{listed(written)} changed after revision {step.to.number} of {step.title} last worked. {remedy}"
            )


def _checksums(template: Json) -> dict[str, object]:
    annotations = fields.mapping(template, "metadata", "annotations")
    return {name: value for name, value in annotations.items() if _CHECKSUM.search(name)}
