"""When a pod counts: restarts, crash loops that look healthy for a while, and nodes whose clocks are wrong."""

import pytest

from tests.judge.objects import deployment, stamp
from tests.judge.replicas import crashing, exited, ready, running, unready, waiting
from tests.judge.scene import Scene


def passes_at(scene):
    scene.until(590)
    return next((time for time, verdict in scene.timeline if verdict.startswith("Passed")), None)


@pytest.mark.parametrize("drift", [-300, 0, 300])
@pytest.mark.parametrize(("stable", "own", "passes"), [(None, 0, 15), (0, 0, 5), (30, 0, 35), (10, 40, 45)])
def test_stability_counts_from_when_the_operator_saw_it(drift, stable, own, passes):
    spec = {"minReadySeconds": own}
    scene = Scene(deployment(waiting(), spec=spec), stableSeconds=stable)
    scene.see(deployment(ready(at=5, drift=drift), spec=spec), at=5)
    assert passes_at(scene) == passes


@pytest.mark.parametrize("drift", [-300, 0, 300])
def test_readiness_that_nobody_saw_counts_from_the_api_servers_stamp(drift):
    assert passes_at(Scene(deployment(ready(at=0, drift=drift)))) == 11


def test_a_clock_that_is_ahead_does_not_hold_up_an_old_pod():
    assert passes_at(Scene(deployment(ready(at=-60, drift=300)))) == 0


def test_a_restart_between_two_looks_starts_the_count_again():
    scene = Scene(deployment(waiting()))
    scene.see(deployment(ready(at=1)), at=1)
    scene.see(deployment(ready(at=1, started=8, restarts=1)), at=8)
    assert passes_at(scene) == 18


def test_an_unrelated_change_to_the_pod_does_not():
    scene = Scene(deployment(waiting()))
    scene.see(deployment(ready(at=1)), at=1)
    scene.see(deployment(ready(at=1).but(metadata={"annotations": {"scraped": "yes"}})), at=8)
    assert passes_at(scene) == 11


def test_a_ready_condition_that_trails_a_dead_container_does_not_count():
    dead = ready().but(status={"containerStatuses": exited().patch["status"]["containerStatuses"]})
    assert Scene(deployment(dead)).verdict == "Progressing/CrashLoop"


def test_a_loop_that_shows_as_running_keeps_its_clock():
    scene = Scene(deployment(exited(restarts=1)))
    for restarts, second in enumerate((10, 30, 58), start=2):
        scene.see(deployment(running(at=second, restarts=restarts)), at=second)
        scene.see(deployment(exited(at=second + 1, restarts=restarts)), at=second + 1)
    scene.until(60)
    assert scene.timeline == [(0, "Progressing/CrashLoop"), (60, "Failed/CrashLoop")]


def test_a_container_that_serves_between_crashes_never_passes_and_never_flaps():
    scene = Scene(deployment(crashing(ran=30)))
    for restarts, second in enumerate(range(40, 400, 70), start=4):
        scene.see(deployment(ready(at=second, restarts=restarts, ran=30)), at=second)
        scene.see(deployment(crashing(at=second + 30, restarts=restarts, ran=30)), at=second + 30)
    assert scene.timeline == [(0, "Progressing/CrashLoop"), (70, "Failed/CrashLoop")]


def test_a_container_that_recovers_passes_once_it_has_outlived_its_previous_run():
    scene = Scene(deployment(crashing(ran=30)))
    scene.see(deployment(ready(at=50, restarts=4, ran=30)), at=50)
    assert (passes_at(scene), scene.states) == (90, {"Progressing", "Passed"})


@pytest.mark.parametrize("witnessed", [True, False])
def test_old_restarts_are_no_loop_when_a_long_lived_pod_turns_unready(witnessed):
    now_unready = deployment(unready(at=0, started=-3600, restarts=5, ran=200))
    scene = Scene(deployment(ready(restarts=5, ran=200), waiting()) if witnessed else now_unready)
    scene.see(now_unready)
    assert (scene.until(150), scene.states) == ("Progressing/NotReady", {"Progressing"})


@pytest.mark.parametrize("generation", [1, None], ids=["1.33 and later", "earlier"])
@pytest.mark.parametrize("created_by", [[], [{"time": stamp(-3600), "fieldsV1": {"f:spec": {"f:image": {}}}}]])
def test_a_runtime_may_report_another_tag_of_the_same_image(generation, created_by):
    replica = ready(drift=-300)
    (status,) = replica.patch["status"]["containerStatuses"]
    objects = deployment(replica.but(status={"containerStatuses": [status | {"image": "example.com/web:rc1"}]}))
    objects[-1]["metadata"] |= {"generation": generation, "managedFields": created_by}
    assert Scene(objects).verdict == "Passed/RolloutComplete"


def test_an_absurd_timestamp_on_an_unready_pod_does_no_harm():
    never = {"conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": "8999-12-31T23:59:59Z"}]}
    assert Scene(deployment(unready().but(status=never))).verdict == "Progressing/NotReady"


def test_one_containers_restart_does_not_revive_anothers_old_crashes():
    veteran = ready(restarts=5, ran=200)
    scene = Scene(deployment(veteran.beside(ready()), waiting()))
    scene.see(deployment(veteran.beside(ready(at=5, restarts=1))), at=5)
    assert passes_at(scene) == 15


@pytest.mark.parametrize(("code", "verdict"), [(0, "Progressing/RollingOut"), (3, "Failed/CrashLoop")])
def test_an_init_container_that_succeeded_and_runs_again_after_a_reboot_is_no_loop(code, verdict):
    again = running(at=0, restarts=2, ran=90)
    again.patch["status"]["containerStatuses"][0]["lastState"]["terminated"]["exitCode"] = code
    pod = waiting("PodInitializing").beside(again, "warm-up", init=True)
    assert Scene(deployment(pod)).until(80) == verdict


@pytest.mark.parametrize("saved_with_managed_fields", [True, False])
def test_kubectl_debug_changes_no_image(saved_with_managed_fields):
    (status,) = ready().patch["status"]["containerStatuses"]
    replica = ready().but(status={"containerStatuses": [status | {"image": "example.com/web:rc1"}]})
    objects = deployment(replica.but(spec={"ephemeralContainers": [{"name": "debugger"}]}))
    written = [
        {"time": stamp(at), "fieldsV1": {"f:spec": {group: {"k:{}": {"f:image": {}}}}}}
        for at, group in ((-3600, "f:containers"), (0, "f:ephemeralContainers"))
    ]
    # A resize, or a new toleration, has moved the generation too.
    meta = {"generation": 3, "managedFields": written} if saved_with_managed_fields else {"generation": 2}
    objects[-1]["metadata"] |= meta
    assert Scene(objects).verdict == "Passed/RolloutComplete"
