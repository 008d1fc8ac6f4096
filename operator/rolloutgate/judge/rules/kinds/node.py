"""Nodes, for `ignoreNodes` and for pods stranded on one. As a target, a Node is judged by its Ready condition."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.judge.objects.conditions import read_conditions
from rolloutgate.judge.objects.records import Meta, PlainRecord
from rolloutgate.judge.rules.kinds import conventional

_TOLERATED = frozenset(
    f"node.kubernetes.io/{name}" for name in ("unschedulable", "disk-pressure", "memory-pressure", "pid-pressure")
)


class Node(PlainRecord, frozen=True, gc=False, kw_only=True):
    """A Node, with what decides whether a DaemonSet's pod can run on it."""

    ready: bool
    cordoned: bool
    # It has a NoSchedule taint other than those that every DaemonSet tolerates.
    tainted: bool


def trim(meta: Meta, body: Json) -> Node:
    ready = read_conditions(fields.mapping(body, "status")).get("Ready")
    return Node(
        meta=meta,
        reading=conventional.read(body),
        ready=ready is not None and ready.true,
        cordoned=fields.flag(fields.mapping(body, "spec"), "unschedulable"),
        tainted=any(
            taint.get("effect") == "NoSchedule" and fields.text(taint, "key") not in _TOLERATED
            for taint in fields.mappings(fields.mapping(body, "spec"), "taints")
        ),
    )
