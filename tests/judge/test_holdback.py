"""The waits of docs/operations.md, "After an outage". Times are seconds since the attempt began."""

from datetime import timedelta

import pytest

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import read_gate
from rolloutgate.judge.holdback import JudgeInputs, hold_back
from rolloutgate.judge.outage import NONE
from rolloutgate.judge.steps import run_to_end
from tests.judge.objects import T0, condition, deployment, job, target, workload
from tests.judge.replicas import crashing, exited, ready, running, waiting
from tests.judge.scene import Scene

SETTINGS = {"stableSeconds": 5, "failureGraceSeconds": 10, "degradedAfterSeconds": 10, "progressDeadlineSeconds": 60}


def moment(seconds):
    return T0 + timedelta(seconds=seconds)


def outage(ended, lasted=10):
    """After 10 s, clocks wait for 20 s and controllers for 65 s, each plus stableSeconds."""
    return NONE.then(moment(ended), lasted)


def outcome(scene, at, after=NONE, took_over=None):
    """What the operator would do at that time with the scene's stored status: the state to write, or how it waits."""
    inputs = JudgeInputs(read_gate(scene.body), scene.snapshot, scene.evidence, scene.policy, after)
    judgement = run_to_end(inputs.judge(moment(at)))
    hold = run_to_end(hold_back(inputs, judgement, moment(at), None if took_over is None else moment(took_over)))
    if hold.pass_not_before != LONG_AGO:
        return f"no pass before {(hold.pass_not_before - T0).seconds}"
    if hold.fail_not_before != LONG_AGO:
        assert run_to_end(inputs.judge(moment(at), hold.fail_not_before)).status.state is not judgement.status.state
        return f"no failure before {(hold.fail_not_before - T0).seconds}"
    return str(judgement.status.state)


def turned_ready(at=1, **spec):
    scene = Scene(deployment(running(at=0)), **SETTINGS | spec)
    scene.see(deployment(ready(at=at)), at=at)
    return scene


def crash_loop(**spec):
    return Scene(deployment(crashing()), **SETTINGS | spec)


def stuck(**spec):
    return Scene(deployment(waiting()), **SETTINGS | spec)


def refused():
    failure = condition("ReplicaFailure", at=0, reason="FailedCreate", message="exceeded quota: pods")
    return Scene(workload("ReplicaSet", desired=1, status={"conditions": [failure]}), target("ReplicaSet"), **SETTINGS)


def failed_job():
    scene = Scene(job(running(at=0)), target("Job", "migrate"), **SETTINGS)
    stored = scene.body["status"]
    scene.see(job(exited(at=1, phase="Failed"), ended="Failed"), at=1)
    scene.body["status"] = stored
    return scene


def broke_after_its_pass(replicas):
    scene = Scene(deployment(ready()), **SETTINGS)
    assert scene.until(0).startswith("Passed")
    scene.see(deployment(*replicas, desired=1), at=1)
    return scene


@pytest.mark.parametrize(
    ("scene", "at", "after", "expected"),
    [
        pytest.param(turned_ready(), 6, NONE, "Passed", id="no outage"),
        pytest.param(turned_ready(), 6, outage(4), "no pass before 16", id="ready before the outage ended"),
        pytest.param(turned_ready(), 16, outage(4), "Passed", id="its kubelet has had time to report"),
        pytest.param(turned_ready(at=5), 10, outage(4), "Passed", id="its kubelet has reported since"),
        pytest.param(turned_ready(), 5, outage(4), "Progressing", id="not stable yet"),
    ],
)
def test_a_pass_waits_for_kubelets_to_report_crashes(scene, at, after, expected):
    assert outcome(scene, at, after) == expected


def test_a_gate_that_asks_for_no_stability_passes_at_once():
    scene = Scene(deployment(running(at=0)), **SETTINGS | {"stableSeconds": 0})
    stored = scene.body["status"]
    scene.see(deployment(ready(at=1)), at=1)
    scene.body["status"] = stored
    assert outcome(scene, 6, outage(4)) == "Passed"


def test_a_pass_that_was_already_written_is_not_held():
    scene = turned_ready()
    assert scene.until(6).startswith("Passed")
    assert outcome(scene, 9, outage(8)) == "Passed"


@pytest.mark.parametrize(
    ("scene", "at", "after", "expected"),
    [
        pytest.param(crash_loop(), 11, NONE, "Failed", id="a cause, with no outage"),
        pytest.param(crash_loop(), 34, outage(10), "Progressing", id="a cause waits for twice the outage"),
        pytest.param(crash_loop(), 35, outage(10), "Failed", id="a cause does not wait for controllers"),
        pytest.param(crash_loop(), 29, outage(10, 2), "Progressing", id="at least 15 s"),
        pytest.param(crash_loop(), 30, outage(10, 2), "Failed", id="just 15 s"),
        pytest.param(crash_loop(), 74, outage(10, 600), "Progressing", id="up to 60 s"),
        pytest.param(crash_loop(), 75, outage(10, 600), "Failed", id="at most 60 s"),
        pytest.param(refused(), 35, outage(10), "Failed", id="a controller that says why it cannot act"),
        pytest.param(stuck(), 60, NONE, "Failed", id="no progress, with no outage"),
        pytest.param(stuck(), 79, outage(10), "Progressing", id="no progress waits for six times the outage"),
        pytest.param(stuck(), 80, outage(10), "Failed", id="no progress once controllers are back"),
        pytest.param(stuck(), 144, outage(10, 600), "Progressing", id="up to 130 s"),
        pytest.param(stuck(), 145, outage(10, 600), "Failed", id="at most 130 s"),
        pytest.param(stuck(deadlineSeconds=40), 40, outage(10), "no failure before 80", id="the gate's deadline"),
        pytest.param(stuck(deadlineSeconds=40), 80, outage(10), "Failed", id="the gate's deadline, later"),
        pytest.param(
            crash_loop(deadlineSeconds=40, failureGraceSeconds=50),
            40,
            outage(10),
            "no failure before 80",
            id="the gate's deadline, while a cause is in its grace period",
        ),
        pytest.param(failed_job(), 11, outage(10), "Failed", id="a failed Job rests on no clock"),
        pytest.param(broke_after_its_pass([]), 11, NONE, "Degraded", id="missing pods, with no outage"),
        pytest.param(broke_after_its_pass([]), 35, outage(10), "no failure before 80", id="missing pods"),
        pytest.param(broke_after_its_pass([crashing(at=1)]), 34, outage(10), "Passed", id="crashing pods wait"),
        pytest.param(broke_after_its_pass([crashing(at=1)]), 35, outage(10), "Degraded", id="crashing pods"),
    ],
)
def test_a_failure_that_rests_on_time_waits_after_an_outage(scene, at, after, expected):
    assert outcome(scene, at, after) == expected


def test_a_failure_that_was_already_written_stands_through_an_outage():
    scene = stuck()
    assert scene.until(60).startswith("Failed")
    assert outcome(scene, 71, outage(70), took_over=71) == "Failed"


@pytest.mark.parametrize(
    ("scene", "at", "took_over", "expected"),
    [
        pytest.param(crash_loop(), 100, None, "Failed", id="this process wrote the status"),
        pytest.param(crash_loop(), 100, 100, "no failure before 130", id="a grace period ran out long ago"),
        pytest.param(stuck(), 200, 190, "no failure before 220", id="a deadline ran out long ago"),
        pytest.param(crash_loop(), 130, 100, "Failed", id="it has waited"),
        pytest.param(crash_loop(), 39, 39, "Failed", id="it ran out under 30 s ago, as in a failover"),
        pytest.param(failed_job(), 100, 100, "Failed", id="a failed Job rests on no clock"),
    ],
)
def test_a_new_process_gives_a_cluster_that_was_off_time_to_start(scene, at, took_over, expected):
    assert outcome(scene, at, took_over=took_over) == expected


@pytest.mark.parametrize("stored", [None, stuck(progressDeadlineSeconds=600).body["status"]])
def test_a_clock_that_is_not_in_the_stored_status_is_not_overdue(stored):
    scene = crash_loop(failureGraceSeconds=0, progressDeadlineSeconds=600)
    scene.body["status"] = stored
    assert outcome(scene, 100, took_over=100) == "Failed"


@pytest.mark.parametrize(
    ("ready_at", "expected"),
    [
        pytest.param(14, "no failure before 23", id="in time, and seen late"),
        pytest.param(16, "Failed", id="too late to be stable in time"),
    ],
)
def test_the_deadline_goes_by_when_a_pod_was_ready_and_not_when_it_was_seen(ready_at, expected):
    scene = Scene(deployment(running(at=0)), **SETTINGS, deadlineSeconds=20)
    scene.see(deployment(ready(at=ready_at)), at=18)
    assert outcome(scene, 20) == expected
