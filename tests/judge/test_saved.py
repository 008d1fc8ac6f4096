"""Saved objects: no attempt, so their own timestamps decide."""

import pytest

from rolloutgate.api.gate import read_gate
from rolloutgate.judge.objects.snapshot import Snapshot
from rolloutgate.judge.saved import judge_gate, judge_object
from tests.judge.objects import (
    T0,
    WORKLOADS,
    condition,
    deployment,
    expect,
    job,
    stateful_set,
    target,
    widget,
    workload,
)
from tests.judge.replicas import crashing, exited, ready, unschedulable, waiting
from tests.judge.scene import Scene, gate_body, record_of

GAVE_UP = {"conditions": [condition("Progressing", False, reason="ProgressDeadlineExceeded")]}


def lost(at):
    """The kubelet cannot find its container, and reports an exit with no times."""
    replica = exited(at=at, code=137, reason="ContainerStatusUnknown")
    replica.patch["status"]["containerStatuses"][0]["state"]["terminated"].update(startedAt=None, finishedAt=None)
    return replica


def alone(objects):
    records = [record_of(body) for body in objects]
    verdict = judge_object(records[0], Snapshot(records), T0).verdict
    return f"{verdict.state}/{verdict.reason}"


def gated(objects, body):
    verdict = judge_gate(read_gate(body), Snapshot(map(record_of, objects)), T0).verdict
    assert "explain" not in verdict.message
    return f"{verdict.state}/{verdict.reason}"


@pytest.mark.parametrize(
    ("objects", "verdict"),
    [
        (deployment(ready(at=-10)), "Passed/RolloutComplete"),
        (deployment(ready(at=-9)), "Progressing/Stabilizing"),
        (deployment(crashing(born=-60)), "Failed/CrashLoop"),
        (deployment(crashing(born=-59)), "Progressing/CrashLoop"),
        (deployment(lost(at=-60)), "Failed/CrashLoop"),
        (deployment(lost(at=-59)), "Progressing/CrashLoop"),
        (deployment(waiting("InvalidImageName", born=0)), "Failed/InvalidImage"),
        (deployment(unschedulable()), "Progressing/Unschedulable"),
        (deployment(unschedulable(), status=GAVE_UP), "Failed/ProgressDeadlineExceeded"),
        (deployment(ready(), status=GAVE_UP), "Passed/RolloutComplete"),
        (stateful_set(ready(1), ready(), partition=1)[:1], "Passed/PartitionReached"),
        (job(ended="Failed"), "Failed/JobFailed"),
        (widget(condition("Stalled", at=-59)), "Progressing/TargetFailed"),
        (widget(condition("Stalled", lastTransitionTime=None)), "Failed/TargetFailed"),
        (widget(condition("Ready"), observed=None), "Passed/GenerationUnverified"),
    ],
)
def test_one_object(objects, verdict):
    assert alone(objects) == verdict


@pytest.mark.parametrize("kind", WORKLOADS[:3])
@pytest.mark.parametrize(
    ("replicas", "verdict"),
    [
        ([ready(), ready()], "Passed/RolloutComplete"),
        ([ready(1), ready()], "Progressing/RollingOut"),
        ([ready(), waiting()], "Progressing/RollingOut"),
        ([ready(1), ready(1)], "Progressing/RollingOut"),
    ],
)
def test_with_no_pods_its_own_counts_decide(kind, replicas, verdict):
    objects = workload(kind, *replicas)
    assert alone(objects[:1]) == alone([each for each in objects if each["kind"] != "Pod"]) == verdict


def test_available_old_pods_do_not_meet_a_threshold():
    objects = deployment(ready(1), ready(1), waiting(), waiting(), desired=3)[:1]
    assert gated(objects, gate_body(target(minReady=2))) == "Progressing/RollingOut"


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (gate_body(), "Passed/RolloutComplete"),
        (gate_body(target(expect=expect(3)), deadlineSeconds=1), "Progressing/AwaitingRelease"),
        (gate_body(stableSeconds=7200), "Progressing/Stabilizing"),
        (gate_body(target(namespace="ads")), "Progressing/NotFound"),
        (gate_body(suspend=True), "Progressing/Suspended"),
        (gate_body(target("deploy")), "Failed/InvalidSpec"),
        (gate_body(stableSeconds=-1), "Failed/InvalidSpec"),
    ],
)
def test_a_gate(body, verdict):
    assert gated(deployment(ready()), body) == verdict


def test_a_stored_status_is_heard_only_for_a_jobs_result():
    assert gated(deployment(waiting()), Scene(deployment(ready())).body) == "Progressing/RollingOut"
    assert gated([], Scene(job(ended="Complete"), target("Job", "migrate")).body) == "Passed/RolloutComplete"
