"""The simulated node, as the real controllers and kubectl see it. Other tests are only as true as this."""

import time
from datetime import datetime

import pytest

from hack.api import ApiError, Watch
from hack.cluster import eventually
from hack.objects import V1, V2, resource, workload
from hack.simnode import lateness
from hack.simnode.worker import PodWorker, with_status
from hack.soak.record import Recorder


@pytest.fixture
def w(solo_world):
    return solo_world


def app(w, pod, key="containerStatuses"):
    return w.get(pod)["status"].get(key, [{}])[0]


def waiting(w, pod, reason, **options):
    def found():
        state = app(w, pod, **options).get("state", {}).get("waiting", {})
        return state if state.get("reason") == reason else None

    return eventually(found, 60, lambda: f"{reason}: {w.get(pod)['status']}")


def condition(w, obj, kind):
    return next((c for c in w.get(obj)["status"].get("conditions", []) if c["type"] == kind), {})


def becomes(w, obj, kind, status="True"):
    eventually(lambda: condition(w, obj, kind).get("status") == status, 60, lambda: str(w.get(obj)["status"]))


def test_controllers_roll_out_on_it(w):
    kinds = {"web": "Deployment", "db": "StatefulSet", "agent": "DaemonSet"}
    for image in (V1, V2):
        for name, kind in kinds.items():
            w.apply(workload(kind, name, replicas=3, image=image))
        for name, kind in kinds.items():
            w.kubectl("rollout", "status", f"{kind}/{name}", "--timeout=60s")
    eventually(lambda: [p["status"]["containerStatuses"][0]["image"] for p in w.pods()] == [V2] * 9)


def test_jobs_end(w):
    good = w.apply(workload("Job", "good"))
    bad = w.apply(workload("Job", "bad", image=f"{V1}-fail1", backoffLimit=0))
    becomes(w, good, "Complete")
    becomes(w, bad, "Failed")


@pytest.mark.parametrize(("word", "code", "reason"), [("crash", 3, "Error"), ("oom", 137, "OOMKilled")])
def test_crash_loop(w, word, code, reason):
    pod = w.apply(workload("Pod", image=f"{V1}-{word}"))
    assert "back-off 10s" in waiting(w, pod, "CrashLoopBackOff")["message"]
    status = app(w, pod)
    last = status["lastState"]["terminated"]
    assert (status["restartCount"], status["ready"], last["exitCode"], last["reason"]) == (1, False, code, reason)


def test_ready_then_crashing_then_recovered(w):
    shown = []
    watch = Watch(w.api, f"/api/v1/namespaces/{w.namespace}/pods", lambda _, pod: shown.append(pod["status"]))
    watch.listed.wait()
    w.apply(workload("Pod", annotations={"simnode.rolloutgate.io/script": "flaky1-times1"}))

    def steps():
        return [(c["ready"], c["restartCount"]) for status in shown for c in status.get("containerStatuses", [])]

    eventually(lambda: steps() == [(True, 0), (False, 0), (True, 1)], what=lambda: str(steps()))
    time.sleep(2)
    assert len(steps()) == 3
    watch.stop()


def test_readiness(w):
    never = w.apply(workload("Pod", "never", image=f"{V1}-unready"))
    gated = w.apply(workload("Pod", "gated", pod={"readinessGates": [{"conditionType": "example.com/lb"}]}))
    manual = w.apply(workload("Pod", "manual", image=f"{V1}-manual"))
    becomes(w, w.apply(workload("Pod", "slow", image=f"{V1}-slow2")), "Ready")
    assert condition(w, never, "Ready")["reason"] == "ContainersNotReady"
    assert condition(w, gated, "Ready")["reason"] == "ReadinessGatesNotReady"
    assert "containerStatuses" not in w.get(manual)["status"]
    w.set_status(gated, conditions=[{"type": "example.com/lb", "status": "True"}])
    becomes(w, gated, "Ready")


def test_images(w):
    absent = w.apply(workload("Pod", "absent", image="localhost/app:absent"))
    throttled = w.apply(workload("Pod", "throttled", image=f"{V1}-throttled6"))
    invalid = w.apply(workload("Pod", "invalid", image="localhost/App:1"))
    assert "429" in waiting(w, throttled, "ErrImagePull")["message"]
    for reason in ("ImagePullBackOff", "ErrImagePull"):
        assert "not found" in waiting(w, absent, reason)["message"]
    waiting(w, invalid, "InvalidImageName")
    becomes(w, throttled, "Ready")


def test_missing_configuration_heals(w):
    env = w.apply(workload("Pod", "env", container={"envFrom": [{"secretRef": {"name": "login"}}]}))
    mount = w.apply(workload("Pod", "mount", pod={"volumes": [{"name": "v", "configMap": {"name": "settings"}}]}))
    assert waiting(w, env, "CreateContainerConfigError")["message"] == 'secret "login" not found'
    (event,) = eventually(lambda: w.items("v1", "Event", fieldSelector="reason=FailedMount"))
    assert event["involvedObject"]["uid"] == mount["metadata"]["uid"]
    w.apply(resource("v1", "Secret", "login"))
    w.apply(resource("v1", "ConfigMap", "settings"))
    becomes(w, env, "Ready")
    becomes(w, mount, "Ready")


def test_init_containers(w):
    sidecar = {"name": "proxy", "image": V1, "restartPolicy": "Always"}
    good = w.apply(workload("Pod", "good", pod={"initContainers": [sidecar, {"name": "init", "image": V1}]}))
    bad = w.apply(workload("Pod", "bad", pod={"initContainers": [{"name": "init", "image": f"{V1}-crash"}]}))
    becomes(w, good, "Ready")
    waiting(w, bad, "CrashLoopBackOff", key="initContainerStatuses")
    waiting(w, bad, "PodInitializing")
    assert w.get(bad)["status"]["phase"] == "Pending"


def test_image_changes_in_place(w):
    pod = w.apply(workload("Pod"))
    becomes(w, pod, "Ready")
    w.apply(workload("Pod", image=V2))
    eventually(lambda: [app(w, pod)[key] for key in ("image", "restartCount", "ready")] == [V2, 1, True])


def test_termination_takes_its_time(w):
    pod = w.apply(workload("Pod", image=f"{V1}-linger3", pod={"terminationGracePeriodSeconds": 600}))
    becomes(w, pod, "Ready")
    start = time.monotonic()
    w.delete(pod)
    eventually(lambda: not w.exists(pod))
    assert time.monotonic() - start >= 3


def test_node_with_a_wrong_clock_goes_down_and_returns(w):
    node = w.add_node("a")
    w.set_node(node, clock_offset=-3600)
    time.sleep(1)
    pod = w.apply(workload("Pod", pod=w.on_own_nodes))
    becomes(w, pod, "Ready")
    assert datetime.fromisoformat(condition(w, pod, "Ready")["lastTransitionTime"]).timestamp() < time.time() - 3000
    w.set_node(node, ready=False)
    becomes(w, node, "Ready", "Unknown")
    becomes(w, pod, "Ready", "False")
    w.set_node(node, ready=True)
    becomes(w, pod, "Ready")


def bound_pod(script, **options):
    pod = workload("Pod", image=f"{V1}-{script}", pod={"restartPolicy": "Always"}, **options)
    return {**pod, "metadata": {**pod["metadata"], "namespace": "shop", "uid": "1"}, "status": {}}


def test_containers_keep_their_time_while_the_node_gets_none():
    pod = bound_pod("flaky1")
    worker = PodWorker(pod, "10.0.0.1", lambda *_: None)
    worker.advance(pod, 1000)
    pod = with_status(pod, worker.next_status(1000))
    assert worker.reported() == 1000
    assert worker.advance(pod, 1009).wake == 1012.5
    (container,) = worker.next_status(1009)["containerStatuses"]
    assert (container["restartCount"], container["state"]["waiting"]["reason"]) == (1, "CrashLoopBackOff")
    assert container["lastState"]["terminated"]["finishedAt"] == "1970-01-01T00:16:42Z"
    assert (worker.reported(), worker.next_status(1009)) == (1001, None)


def test_a_pod_goes_by_what_it_last_read_while_reads_fail():
    answers = iter([None, ApiError(0, "refused"), {}])

    def read(*_):
        if isinstance(answer := next(answers), ApiError):
            raise answer
        return answer

    pod = bound_pod("healthy", container={"envFrom": [{"secretRef": {"name": "login"}}]})
    worker = PodWorker(pod, "10.0.0.1", read)
    assert [worker.advance(pod, now).wake for now in (1000, 1005.5)] == [1001, 1006.5]
    worker.advance(pod, 1010)
    assert worker.next_status(1020)["containerStatuses"][0]["state"] == {
        "running": {"startedAt": "1970-01-01T00:16:50Z"}
    }


def test_a_node_that_hears_of_a_pod_late_says_so(caplog):
    pod = bound_pod("healthy")
    pod["status"]["conditions"] = [
        {"type": "PodScheduled", "status": "True", "lastTransitionTime": "1970-01-01T00:16:40Z"}
    ]
    worker = PodWorker(pod, "10.0.0.1", lambda *_: None)
    worker.advance(pod, 1009)
    lateness.note(pod, worker.reported())
    lateness.note(pod, time.time() + 60)
    assert [report[:3] for report in lateness.slow_reports(caplog.text)] == [("web", "web", 1001)]


def test_pods_live_on_through_an_outage_and_the_record_resumes(private_cluster, private_world):
    w, recorder = private_world, Recorder(private_cluster.api)
    pod = w.apply(workload("Pod", image=f"{V1}-flaky4-times1"))
    becomes(w, pod, "Ready")
    private_cluster.stop_apiserver()
    time.sleep(6)
    private_cluster.start_apiserver()
    eventually(lambda: app(w, pod)["restartCount"] == 1, 60)
    w.delete(pod, gracePeriodSeconds=0)
    recorder.catch_up()
    recorder.stop()
    first, *_, last = recorder.sightings("web")
    assert (first.phase, last.phase) == ("Pending", "Gone")
    assert {each.last_run for each in recorder.sightings("web") if each.restarts} == {4}
