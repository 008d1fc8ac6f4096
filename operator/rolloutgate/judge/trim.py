"""Turns an object of any kind into its record."""

from collections.abc import Callable

from rolloutgate.api import kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Kind
from rolloutgate.judge.objects import event, job, pod
from rolloutgate.judge.objects.records import Meta, Record, read_meta
from rolloutgate.judge.rules.kinds import (
    claim,
    daemonset,
    deployment,
    endpoints,
    node,
    plain,
    replicaset,
    statefulset,
)

_TRIMMERS: dict[Kind, Callable[[Meta, Json], Record]] = {
    kinds.POD: pod.trim,
    kinds.DEPLOYMENT: deployment.trim,
    kinds.STATEFUL_SET: statefulset.trim,
    kinds.DAEMON_SET: daemonset.trim,
    kinds.REPLICA_SET: replicaset.trim,
    kinds.CONTROLLER_REVISION: daemonset.trim_revision,
    kinds.JOB: job.trim,
    kinds.CLAIM: claim.trim,
    kinds.STORAGE_CLASS: claim.trim_class,
    kinds.SERVICE: endpoints.trim_service,
    kinds.ENDPOINT_SLICE: endpoints.trim_slice,
    kinds.NODE: node.trim,
    kinds.EVENT: event.trim,
}


def trim(kind: Kind, body: Json) -> Record:
    """`kind` is passed in because the items of a list do not carry theirs."""
    return _TRIMMERS.get(kind, plain.trim)(read_meta(kind, body), body)
