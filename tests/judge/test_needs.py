"""What is gathered for a gate, and which changes wake it."""

import pytest

from rolloutgate.api.gate import read_gate
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.needs import needs, topics_of
from rolloutgate.judge.objects.snapshot import DeletedJob, Evidence, Snapshot
from tests.judge.objects import (
    WIDGET,
    WORKLOADS,
    daemon_set,
    deployment,
    event,
    job,
    node,
    pod,
    resource,
    selecting,
    stateful_set,
    target,
    widget,
    workload,
)
from tests.judge.replicas import probed, ready, running, unschedulable, waiting
from tests.judge.scene import Scene, gate_body, record_of

DEPLOYMENT = {"Deployment", "ReplicaSet", "Pod"}
SERVICE = [resource("v1", "Service", "web", spec={"selector": {"app": "web"}})]
CLAIM = target("PersistentVolumeClaim")


def needs_of(objects, *targets, evidence=None):
    return needs(read_gate(gate_body(*targets)), Snapshot(map(record_of, objects)), Policy(), evidence or Evidence())


def wakes(found, body):
    return not found.topics.isdisjoint(topics_of(record_of(body)))


def claim(phase):
    return [resource("v1", "PersistentVolumeClaim", "web", status={"phase": phase})]


@pytest.mark.parametrize(
    ("objects", "entry", "kinds"),
    [
        ([], target(), DEPLOYMENT),
        (deployment(ready()), target(), DEPLOYMENT | {"Event"}),
        (deployment(unschedulable()), target(), DEPLOYMENT | {"Event"}),
        (deployment(waiting()), target(), DEPLOYMENT | {"Event", "Node"}),
        (stateful_set(desired=1), target("StatefulSet"), {"StatefulSet", "Pod", "Event"}),
        (daemon_set(ready()), target("DaemonSet"), {"DaemonSet", "Pod", "ControllerRevision", "Event"}),
        (
            daemon_set(ready()),
            target("DaemonSet", ignoreNodes={"cordoned": True}),
            {"DaemonSet", "Pod", "ControllerRevision", "Node", "Event"},
        ),
        (job(), target("Job", "migrate"), {"Job", "Pod", "Event"}),
        (job(ended="Complete"), target("Job", "migrate"), {"Job", "Pod"}),
        (claim("Pending"), CLAIM, {CLAIM["kind"], "Pod", "Event", "StorageClass"}),
        (claim("Bound"), CLAIM, {CLAIM["kind"], "Pod"}),
        ([pod(ready())], target("Pod"), {"Pod"}),
        ([pod(probed(ready()))], target("Pod"), {"Pod", "Event"}),
        (SERVICE, target("Service"), {"Service", "Pod"}),
        (SERVICE, target("Service", requireEndpoints=True), {"Service", "Pod", "EndpointSlice"}),
        ([], WIDGET, {"Widget"}),
        ([], WIDGET | {"namespace": "ads"}, set()),
        ([], target("Secret"), set()),
        ([], target(minReady=-1), set()),
    ],
)
def test_scopes(objects, entry, kinds):
    assert {scope.kind.name for scope in needs_of(objects, entry).scopes} == kinds


@pytest.mark.parametrize("kind", WORKLOADS)
def test_all_that_a_verdict_reads_wakes_the_gate_and_nothing_else_does(kind):
    objects = workload(kind, ready(1), waiting())
    pod = next(each for each in reversed(objects) if each["kind"] == "Pod")
    read = [
        *objects,
        event(objects[0], "FailedCreate", ""),
        event(pod, "FailedMount", ""),
        node(int(pod["spec"]["nodeName"][-1])),
    ]
    found = needs_of(objects, target(kind))
    assert all(wakes(found, body) for body in read)
    assert not any(wakes(found, body) for body in [*workload(kind, waiting(), name="other"), node(7)])


def test_a_selector_is_woken_by_newcomers_with_its_label():
    found = needs_of([], selecting("Job"))
    assert wakes(found, job(running())[0])
    assert not wakes(found, job(metadata={"labels": {"team": "ads"}})[0])
    everything = needs_of(
        [], {"kind": "Job", "selector": {"matchExpressions": [{"key": "a", "operator": "DoesNotExist"}]}}
    )
    assert wakes(everything, job()[0])


def test_expressions_are_compiled_at_once_and_evaluated_on_each_match():
    entry = WIDGET | {"readyWhen": "a", "failedWhen": "b"}
    assert (needs_of([], entry).expressions, needs_of([], entry).evaluations) == ({"a", "b"}, {})
    assert needs_of(widget(), entry).evaluations == {record_of(widget()[0]).meta.key: {"a", "b"}}


def test_a_departed_job_is_still_evaluated():
    gone = record_of(job(ended="Complete")[0])
    evidence = Evidence(departed={gone.meta.key: DeletedJob(gone, 1)})
    assert needs_of([], target("Job", "migrate", readyWhen="a"), evidence=evidence).evaluations == {
        gone.meta.key: {"a"}
    }


@pytest.mark.parametrize("kind", WORKLOADS)
def test_a_healthy_gate_that_has_passed_needs_no_events(kind):
    scene = Scene(workload(kind, probed(ready())), target(kind))
    found = needs(read_gate(scene.body), scene.snapshot, Policy(), Evidence())
    assert (scene.status.state, [each for each in found.scopes if each.kind.name == "Event"]) == ("Passed", [])
