"""Creates, updates and deletes adopted gates. Each write is made only over the gate that it was planned for."""

import logging
from collections.abc import Callable
from typing import Any

from rolloutgate.api import fields
from rolloutgate.api.adoption import ADOPTED_LABEL, ADOPTION_ANNOTATION
from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import GATES
from rolloutgate.api.text import plural
from rolloutgate.controller.adoption.gate_index import GateIndex
from rolloutgate.kube.client import Client, path_of
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.releases.adoption.plan import PlannedGate

logger = logging.getLogger(__name__)


class ConflictError(ClusterError):
    """The gate is no longer the one that the write was planned for."""


class AlteredError(ClusterError):
    """The server stored another gate than it was sent."""


class GateWriter:
    """Its methods raise ClusterError."""

    def __init__(self, client: Client, gates: GateIndex, leading: Callable[[], bool]) -> None:
        self._client, self._gates, self._leading = client, gates, leading

    async def create(self, planned: PlannedGate) -> None:
        body = _as_planned(planned.manifest(), planned)
        self._take_reply(await self._write("POST", planned.namespace, "", body), planned, None)
        _log("Adopted", planned)

    async def update(self, gate: Gate, planned: PlannedGate) -> None:
        body = _as_planned(await self._read_again(gate), planned)
        reply = await self._write("PUT", gate.namespace, gate.name, body)
        self._take_reply(reply, planned, gate)
        _log("Updated the gate of", planned)

    async def relabel(self, gate: Gate, planned: PlannedGate) -> None:
        """Brings a gate into this shard. Only then is its status known, on which its spec depends."""
        body = await self._read_again(gate)
        body["metadata"]["labels"] = planned.labels_over(gate.labels)
        self._gates.put_reply(await self._write("PUT", gate.namespace, gate.name, body), gate)

    async def hand_over(self, gate: Gate) -> None:
        """Takes adoption's marks off a gate that is now a user's own."""
        body = await self._read_again(gate)
        body["metadata"]["labels"].pop(ADOPTED_LABEL)
        body["metadata"].get("annotations", {}).pop(ADOPTION_ANNOTATION, None)
        self._gates.put_reply(await self._write("PUT", gate.namespace, gate.name, body), gate)
        message = "Gate %s/%s is no longer adopted: a deployment tool has applied it"
        logger.info(message, gate.namespace, gate.name, extra=_extra(gate.namespace, gate.name))

    async def delete(self, gate: Gate, why: str) -> None:
        """The version in the precondition keeps a gate whose label has just been removed."""
        options = {"preconditions": {"uid": gate.uid, "resourceVersion": str(gate.version)}}
        await self._write("DELETE", gate.namespace, gate.name, options)
        logger.info("Deleted gate %s/%s: %s", gate.namespace, gate.name, why, extra=_extra(gate.namespace, gate.name))

    async def _read_again(self, gate: Gate) -> dict[str, Any]:
        """The whole object, since a PUT must keep the annotations and finalizers of others."""
        body = await self._client.find(GATES, gate.namespace, gate.name, patient=False)
        live = body and read_gate(body)
        if not body or not live or _planned_for(live) != _planned_for(gate):
            raise ConflictError("the gate has changed")
        return {key: value for key, value in body.items() if key != "status"}

    async def _write(self, method: str, namespace: str, name: str, body: object) -> dict[str, Any]:
        if not self._leading():
            raise ConflictError("this replica no longer leads")
        try:
            return await self._client.write(method, path_of(GATES, namespace, name), body)
        except ApiError as error:
            if error.code == 409 or error.absent or error.namespace_terminating:
                raise ConflictError(str(error)) from None
            raise

    def _take_reply(self, reply: dict[str, Any], planned: PlannedGate, overwritten: Gate | None) -> None:
        self._gates.put_reply(reply, overwritten)
        if not planned.is_met_by(read_gate(reply)):
            raise AlteredError("the API server stored another gate than it was sent. Look for a mutating webhook")


def _planned_for(gate: Gate) -> object:
    return gate.uid, gate.generation, gate.labels, gate.adoption


def _as_planned(body: dict[str, Any], planned: PlannedGate) -> dict[str, Any]:
    meta = fields.mapping(body, "metadata")
    labels = planned.labels_over(fields.mapping(meta, "labels"))
    annotations = {**fields.mapping(meta, "annotations"), ADOPTION_ANNOTATION: str(planned.adoption)}
    return {**body, "metadata": {**meta, "labels": labels, "annotations": annotations}, "spec": planned.spec}


def _log(verb: str, planned: PlannedGate) -> None:
    what = f"{plural(len(planned.spec.targets), 'workload')}, release {planned.spec.release or 'unnamed'}"
    logger.info(
        "%s %s/%s: %s", verb, planned.namespace, planned.name, what, extra=_extra(planned.namespace, planned.name)
    )


def _extra(namespace: str, name: str) -> dict[str, str]:
    return {"namespace": namespace, "gate": name}
