"""Liveness probes, and the other ways in which a kubelet kills a container."""

import pytest

from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import deployment, event, image, merged, pod, stamp, target
from tests.judge.replicas import crashing, last_exit, probed, ready, running, waiting
from tests.judge.scene import Scene

FAILED = "Liveness probe failed: token=hunter2"


def with_event(replica, message=FAILED, *, first=10, last=None, count=1, reason="Unhealthy", container="app"):
    objects = deployment(replica)
    about = {"involvedObject": {"fieldPath": f"spec.containers{{{container}}}"}}
    report = event(objects[-1], reason, message, first, count)
    return [*objects, merged(report, about | {"lastTimestamp": stamp(first if last is None else last)})]


def starting(replica, **spec):
    scene = Scene(deployment(waiting()), **spec)
    scene.see(deployment(replica))
    return scene


def passes_at(scene):
    scene.until(590)
    return next((time for time, verdict in scene.timeline if verdict.startswith("Passed")), None)


@pytest.mark.parametrize("drift", [-300, 0, 300])
@pytest.mark.parametrize(
    ("timings", "stable", "passes"),
    [
        ({}, None, 13),
        ({"periodSeconds": 3}, None, 10),
        ({"initialDelaySeconds": 10}, None, 23),
        ({"initialDelaySeconds": 15, "periodSeconds": 20}, None, 38),
        ({"timeoutSeconds": 10}, None, 22),
        ({"timeoutSeconds": 600}, None, 42),
        ({"initialDelaySeconds": 30}, None, 10),
        ({"initialDelaySeconds": 30}, 20, 43),
        ({"initialDelaySeconds": 300}, None, 10),
        ({}, 0, 0),
    ],
)
def test_a_first_run_that_is_due_soon_is_waited_for(timings, stable, passes, drift):
    assert passes_at(starting(probed(ready(at=0, drift=drift), **timings), stableSeconds=stable)) == passes


def test_the_first_run_follows_the_startup_probe():
    probes = {"livenessProbe": {"exec": {}}, "startupProbe": {"exec": {}}}
    spec = {"containers": [{"name": "app", "image": "example.com/web:2", **probes}]}
    scene = starting(running(at=0).but(spec=spec))
    scene.see(deployment(ready(at=100, started=0).but(spec=spec)), at=100)
    assert passes_at(scene) == 113


def test_the_stable_window_includes_min_ready_seconds():
    own = {"minReadySeconds": 30}
    scene = Scene(deployment(waiting(), spec=own))
    scene.see(deployment(probed(ready(at=0), initialDelaySeconds=30), spec=own))
    assert passes_at(scene) == 43


@pytest.mark.parametrize(("first", "state"), [(-1200, "Passed"), (-120, "Progressing")], ids=["far apart", "in a row"])
def test_three_failures_hold_a_slow_stopper_only_if_they_may_have_had_it_killed(first, state):
    replica = probed(ready()).but(spec={"terminationGracePeriodSeconds": 900})
    assert Scene(with_event(replica, first=first, last=-100, count=3)).status.state == state


def test_a_pod_that_has_long_been_running_passes_at_once():
    assert Scene(deployment(probed(ready()))).verdict == "Passed/RolloutComplete"


@pytest.mark.parametrize("drift", [-300, 0, 300])
def test_a_failure_is_named_and_holds_the_pod_until_the_next_run_is_silent(drift):
    replica = probed(ready(at=0, drift=drift))
    scene = starting(replica)
    assert scene.see(with_event(replica, first=10 + drift), at=10) == "Progressing/NotReady"
    assert "container app in pod web-hash2-0 is failing its liveness probe (TCP port 9)" in scene.status.message
    assert passes_at(scene) == 23


@pytest.mark.parametrize(
    "twin",
    [
        {"message": "Readiness probe failed: 503"},
        {"message": "Liveness probe errored: rpc error"},
        {"container": "proxy"},
        {"first": -50},
    ],
)
def test_other_events_hold_nothing(twin):
    scene = starting(probed(ready(at=0)))
    scene.see(with_event(probed(ready(at=0)), **twin), at=10)
    assert passes_at(scene) == 13


def test_a_container_that_ignores_sigterm_does_not_pass_while_it_is_being_killed():
    replica = probed(ready(at=0)).but(spec={"terminationGracePeriodSeconds": 30})
    scene = starting(replica)
    for count in (1, 2, 3):
        scene.see(with_event(replica, last=10 * count, count=count), at=10 * count)
    assert scene.until(62) == "Progressing/NotReady"


def test_a_bare_pod_is_held_too():
    replica = probed(ready(at=0))
    failing = event(pod(replica), "Unhealthy", FAILED, 5)
    assert Scene([pod(replica), failing], target("Pod")).until(15) == "Progressing/NotReady"


@pytest.mark.parametrize("why", ["forbidden", "throttled"])
def test_without_events_a_pod_must_outlive_the_kill_that_a_failing_probe_would_bring(why):
    replica = probed(ready(at=0))
    scene = starting(replica, access={"Event": Access.FORBIDDEN} if why == "forbidden" else None)
    if why == "throttled":
        scene.see(with_event(replica, "Readiness probe failed: 503", first=0, count=25))
    assert ("Events cannot be read" in scene.status.message) == (why == "forbidden")
    assert passes_at(scene) == 34


def test_a_probe_that_always_fails_is_one_cause_from_the_first_kill():
    """The timings are a real kubelet's. Between kills the pod is ready."""
    scene, count = starting(probed(ready(at=0))), 0
    for restarts, start in enumerate((0, 30, 70)):
        run = probed(ready(at=start, restarts=restarts, ran=30))
        run = last_exit(run, 0, "Completed") if restarts else run
        for second in range(start, start + 31, 10):
            count += second > start
            scene.see(with_event(run, last=second, count=count) if count else deployment(run), at=second)
        if restarts:
            killed = probed(crashing(at=start + 30, code=0, reason="Completed", restarts=restarts, ran=30))
            scene.see(with_event(killed, last=start + 30, count=count))
    assert (scene.timeline[-1], scene.states) == ((100, "Failed/CrashLoop"), {"Progressing", "Failed"})
    assert "keeps being killed by the kubelet for failing its liveness probe (TCP port 9)" in scene.status.message


def restarted(at, restarts, drift=0, written=None):
    """A kubelet reports a kill for the probe together with the next start, so the pod is never unready."""
    run = last_exit(probed(ready(at=0, started=at, restarts=restarts, ran=30, drift=drift)), 0, "Completed")
    stamped = {"manager": "kubelet", "operation": "Update", "subresource": "status", "time": stamp(written or at)}
    return run.but(metadata={"managedFields": [stamped]})


def failing(replica, until, drift=0):
    """Its probe has failed every 10 s."""
    return with_event(replica, first=10 + drift, last=until + drift, count=until // 10)


def killed_twice(drift=0, **spec):
    """At 30 and 60 s, which starts the grace period at 30 s. The scene stands at 80 s."""
    run = probed(ready(at=0, drift=drift))
    scene = starting(run, **spec)
    for second in range(10, 90, 10):
        run = run if second % 30 else restarted(second, second // 30, drift)
        scene.see(failing(run, second, drift), at=second)
    return scene


@pytest.mark.parametrize(
    ("drift", "grace", "verdict"),
    [
        (0, 60, "Failed/CrashLoop"),
        (300, 60, "Failed/CrashLoop"),
        (0, 62, "Progressing/CrashLoop"),
        (300, 62, "Progressing/CrashLoop"),
        (-10, 50, "Failed/CrashLoop"),
        (-10, 51, "Progressing/CrashLoop"),
    ],
)
def test_a_kill_after_the_grace_period_fails_a_pod_that_is_never_unready(drift, grace, verdict):
    scene = killed_twice(drift, failureGraceSeconds=grace)
    assert scene.see(failing(restarted(90, 3, drift), 90, drift), at=90) == verdict


@pytest.mark.parametrize("drift", [0, 300])
def test_a_kill_within_the_grace_period_fails_nothing_though_it_is_seen_after_it(drift):
    scene = killed_twice(drift, failureGraceSeconds=62)
    scene.see(failing(restarted(90, 3, drift), 90, drift), at=95)
    assert (passes_at(scene), scene.states) == (135, {"Progressing", "Passed"})


def test_a_kill_within_the_grace_period_is_not_dated_by_a_later_write():
    scene = killed_twice(300, failureGraceSeconds=62)
    app, proxy = restarted(90, 3, 300, written=95), ready(at=0, drift=300)

    def both(replica, other):
        spec = {"containers": [*replica.patch["spec"]["containers"], {"name": "proxy", "image": image(2)}]}
        return failing(replica.beside(other).but(spec=spec), 90, 300)

    scene.see(failing(restarted(90, 3, 300), 90, 300), at=90)
    scene.see(both(app, proxy), at=95)
    scene.restart(96)
    scene.see(both(restarted(90, 3, 300, written=100), restarted(100, 1, 300)), at=100)
    assert scene.states == {"Progressing"}


def test_restarts_that_no_probe_brought_do_not_withdraw_a_pass():
    """As when a pod is resized again and again, with `resizePolicy: RestartContainer`."""
    scene = Scene(deployment(probed(ready())))
    for restarts in range(1, 6):
        scene.see(deployment(restarted(30 * restarts, restarts)), at=30 * restarts)
    assert scene.states == {"Passed"}


@pytest.mark.parametrize(("killed", "verdict"), [(1, "Progressing/CrashLoop"), (2, "Failed/CrashLoop")])
def test_more_pods_than_are_tolerated_must_be_killed_after_the_grace_period(killed, verdict):
    def three(*replicas):
        objects = deployment(ready(), *replicas)
        about = {"involvedObject": {"fieldPath": "spec.containers{app}"}, "lastTimestamp": stamp(30)}
        return [*objects, *(merged(event(each, "Unhealthy", FAILED, -60, 9), about) for each in objects[-2:])]

    before, after = restarted(0, 2), restarted(30, 3)
    scene = Scene(three(before, before), target(minReady=2), failureGraceSeconds=20)
    assert scene.see(three(after, after if killed == 2 else before), at=30) == verdict


def test_one_kill_fails_nothing_but_the_next_run_must_pass_the_probe_however_late_that_is():
    again = last_exit(probed(ready(at=0, restarts=1, ran=150), initialDelaySeconds=120), 137)
    scene = Scene(deployment(waiting()))
    assert scene.see(with_event(again, first=-22, last=-2, count=3)) == "Progressing/CrashLoop"
    assert (passes_at(scene), scene.states) == (133, {"Progressing", "Passed"})


def test_a_failing_probe_does_not_withdraw_a_pass():
    scene = Scene(deployment(probed(ready())))
    scene.see(with_event(probed(ready())), at=10)
    scene.until(500)
    assert scene.states == {"Passed"}


STOPPED = {"code": 0, "reason": "Completed", "ran": 30}
THRICE = {"first": -20, "last": 0, "count": 3}


@pytest.mark.parametrize(
    ("objects", "says"),
    [
        (with_event(probed(crashing(**STOPPED)), **THRICE), "the kubelet for failing its liveness probe (TCP port 9)."),
        (with_event(probed(crashing(code=1, ran=30)), **THRICE), "(TCP port 9). It exited with code 1"),
        (
            with_event(probed(crashing(**STOPPED), "startup"), "Startup probe failed: refused", **THRICE),
            "killed by the kubelet for failing its startup probe",
        ),
        (
            with_event(crashing(code=0), "PostStartHook failed", first=-30, last=0, reason="FailedPostStartHook"),
            "killed by the kubelet because its postStart hook fails",
        ),
        (deployment(waiting("PostStartHookError", "echo hunter2")), "fails its postStart hook"),
        (deployment(probed(crashing(**STOPPED))), "code 0, perhaps killed for failing its liveness probe"),
        # The container ended by itself.
        (deployment(probed(crashing(ran=30))), "keeps exiting with code 3."),
        (with_event(probed(crashing(ran=12), "startup"), "Startup probe failed", **THRICE), "exiting with code 3."),
        (with_event(probed(crashing(ran=300)), first=-900, last=-200, count=3), "keeps exiting with code 3."),
        (with_event(probed(crashing(code=137, reason="OOMKilled", ran=30)), **THRICE), "out of memory"),
    ],
)
def test_who_killed_it(objects, says):
    scene = Scene(objects)
    assert (says in scene.status.message, scene.until(60).partition("/")[0]) == (True, "Failed"), scene.status.message
