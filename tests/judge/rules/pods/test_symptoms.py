"""Each pod cause: named at once, failed at its own time, and silent on its twin."""

import pytest

from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import condition, daemon_set, deployment, event, node, target
from tests.judge.replicas import (
    crashing,
    evicted,
    exited,
    last_exit,
    ready,
    running,
    stranded,
    unready,
    unschedulable,
    waiting,
)
from tests.judge.scene import Scene

AT_ONCE, GRACE, DEADLINE = 0, 60, 600
LIMITED = {"containers": [{"name": "app", "image": "example.com/web:2", "resources": {"limits": {"memory": "64Mi"}}}]}
STARTING = {"containers": [{"name": "app", "image": "example.com/web:2", "startupProbe": {"tcpSocket": {"port": 80}}}]}
GATED = {"readinessGates": [{"conditionType": "example.com/balancer"}]}
RESERVED = 'failed to reserve container name "app_web_0": name "app_web_0" is reserved for "1f"'
INITIALIZING = waiting("PodInitializing")


def pull(message, reason="ErrImagePull"):
    return waiting(reason, f'failed to pull and unpack image "example.com/web:2": {message}')


def about_its_pod(replica, reason, message):
    objects = deployment(replica)
    return [*objects, event(objects[-1], reason, message)]


CAUSES = {
    "back-off": (crashing(), "CrashLoop", GRACE, "container app in pod web-hash2-0 keeps exiting with code 3"),
    "shown as terminated": (exited(restarts=1), "CrashLoop", GRACE, "keeps exiting with code 3"),
    "a server that exits cleanly": (crashing(code=0, reason="Completed"), "CrashLoop", GRACE, "code 0"),
    "no such command": (crashing(code=128, reason="StartError"), "CrashLoop", GRACE, "cannot start its command"),
    "init container": (INITIALIZING.beside(crashing(), "setup", init=True), "CrashLoop", GRACE, "init container setup"),
    "second container": (running().beside(crashing()), "CrashLoop", GRACE, "container proxy"),
    "native sidecar": (
        running().beside(exited(code=0, restarts=1), init=True, restartPolicy="Always"),
        "CrashLoop",
        GRACE,
        "proxy",
    ),
    "memory": (crashing(code=137, reason="OOMKilled").but(spec=LIMITED), "OutOfMemory", GRACE, "limit is 64Mi"),
    "no such tag": (pull("example.com/web:2: not found"), "ImagePull", GRACE, "no such image or tag"),
    "denied": (pull("pull access denied"), "ImagePull", GRACE, "imagePullSecrets"),
    "a timeout in a name": (
        pull('Head "https://example.com/v2/timeout": 401 Unauthorized'),
        "ImagePull",
        GRACE,
        "denied",
    ),
    "never pulled": (waiting("ErrImageNeverPull"), "ImagePull", GRACE, "imagePullPolicy is Never"),
    "throttled": (pull("429 Too Many Requests"), "ImagePull", DEADLINE, "throttled"),
    "pull timed out": (pull("dial tcp 10.0.0.1:443: i/o timeout"), "ImagePull", DEADLINE, "timed out"),
    "registry down": (pull("unexpected status: 503 Service Unavailable"), "ImagePull", DEADLINE, "server error"),
    "invalid image": (waiting("InvalidImageName"), "InvalidImage", AT_ONCE, "example.com/web:2"),
    "missing secret": (waiting("CreateContainerConfigError", 'secret "db" not found'), "ConfigError", GRACE, '"db"'),
    "a key called timeout": (
        waiting("CreateContainerConfigError", "couldn't find key timeout in ConfigMap shop/web"),
        "ConfigError",
        GRACE,
        "key timeout",
    ),
    "no command": (waiting("CreateContainerError", "no command specified"), "ConfigError", GRACE, "no command"),
    "a slow runtime": (waiting("CreateContainerError", RESERVED), "PodSandbox", DEADLINE, "container runtime"),
    "a slow start": (waiting("RunContainerError", "context deadline exceeded"), "PodSandbox", DEADLINE, "deadline"),
    "a kubelet's cold cache": (
        waiting("CreateContainerConfigError", "failed to sync secret cache: timed out waiting for the condition"),
        "PodSandbox",
        DEADLINE,
        "secret cache",
    ),
    "a volume's image": (
        waiting("ErrImagePull", 'failed to pull and unpack image "example.com/weights:9": not found'),
        "ImagePull",
        GRACE,
        "cannot pull image example.com/weights:9",
    ),
    "one crash, shown as it happens": (exited(), "CrashLoop", DEADLINE, "exited with code 3"),
    "one crash, and running again": (running(at=0, restarts=1), "CrashLoop", DEADLINE, "code 3. It runs again"),
    "one crash, and then a probe": (unready(at=0, restarts=1), "CrashLoop", DEADLINE, "has not passed its readiness"),
    "an init container's one crash": (
        INITIALIZING.beside(running(at=0, restarts=1), "migrate", init=True),
        "CrashLoop",
        DEADLINE,
        "init container migrate in pod web-hash2-0 exited with code 3",
    ),
    "no room": (unschedulable(), "Unschedulable", DEADLINE, "Insufficient cpu"),
    "readiness probe": (unready(), "NotReady", DEADLINE, "readiness probe (HTTP port 8080 /healthz)"),
    "startup probe": (running().but(spec=STARTING), "NotReady", DEADLINE, "startup probe (TCP port 80)"),
    "readiness gate": (stranded().but(spec=GATED), "NotReady", DEADLINE, "example.com/balancer"),
    "lost node": (stranded(), "NodeNotReady", DEADLINE, "node-0"),
    "mount": (about_its_pod(waiting(), "FailedMount", 'configmap "x" not found'), "VolumeMount", DEADLINE, '"x"'),
    "attach": (about_its_pod(waiting(), "FailedAttachVolume", "Multi-Attach"), "VolumeMount", DEADLINE, "Multi-Attach"),
    "sandbox": (about_its_pod(waiting(), "FailedCreatePodSandBox", "no IPs"), "PodSandbox", DEADLINE, "no IPs"),
    "evictions": (deployment(evicted(), evicted(), waiting(), desired=1), "Evicted", DEADLINE, "keep being evicted"),
}

TWINS = {
    "being created": (waiting(), "RollingOut"),
    "a restart for a new image": (last_exit(running(at=0, restarts=1), 143), "RollingOut"),
    "a restart of the node": (last_exit(running(at=0, restarts=1), 255, "Unknown"), "RollingOut"),
    "old restarts": (ready(restarts=40), "RolloutComplete"),
    "restarts after long runs": (ready(at=-20, restarts=40, ran=86400), "RolloutComplete"),
    "finished init container": (ready().beside(exited(code=0, restarts=3), init=True), "RolloutComplete"),
    "running init container": (INITIALIZING.beside(running(), init=True), "RollingOut"),
    "probe not yet due": (unready(at=0, delay=300), "RollingOut"),
    "met readiness gate": (
        ready().but(spec=GATED, status={"conditions": [condition("Ready"), condition("example.com/balancer")]}),
        "RolloutComplete",
    ),
    "a mount that healed": (about_its_pod(running(), "FailedMount", "timed out"), "RollingOut"),
    "one eviction": (deployment(evicted(), waiting(), desired=1), "RollingOut"),
    "evictions, then health": (deployment(evicted(), evicted(), ready(), desired=1), "RolloutComplete"),
    "old pods' evictions": (deployment(evicted(1), evicted(1), waiting(), desired=1), "RollingOut"),
}


def scene_of(subject):
    return Scene(subject if isinstance(subject, list) else deployment(subject))


@pytest.mark.parametrize(("subject", "reason", "fails_at", "says"), CAUSES.values(), ids=CAUSES)
def test_cause(subject, reason, fails_at, says):
    scene = scene_of(subject)
    assert (scene.status.reason, says in scene.status.message) == (reason, True), scene.status.message
    scene.until(1000)
    assert scene.timeline[-1] == (fails_at, f"Failed/{'ProgressDeadlineExceeded' if fails_at == DEADLINE else reason}")
    assert says in scene.status.message


@pytest.mark.parametrize(("subject", "reason"), TWINS.values(), ids=TWINS)
def test_twin(subject, reason):
    scene = scene_of(subject)
    scene.until(200)
    assert [verdict.partition("/")[2] for _, verdict in scene.timeline] == [reason]


@pytest.mark.parametrize(
    ("error", "verdict"), [("not found", "Failed/ImagePull"), ("429 Too Many Requests", "Progressing/ImagePull")]
)
def test_a_pull_error_and_its_back_off_are_one_cause(error, verdict):
    scene = Scene(deployment(pull(error)))
    for second in (10, 30, 50):
        scene.see(deployment(waiting("ImagePullBackOff", 'Back-off pulling image "example.com/web:2"')), at=second)
        scene.see(deployment(pull(error)), at=second + 5)
    scene.see(deployment(waiting("ImagePullBackOff", 'Back-off pulling image "example.com/web:2"')), at=58)
    assert (scene.until(60), scene.until(300)) == (verdict, verdict)


def test_an_event_explains_a_back_off_whose_error_nobody_saw():
    objects = about_its_pod(
        waiting("ImagePullBackOff"), "Failed", 'Failed to pull image "example.com/web:2": toomanyrequests'
    )
    assert Scene(objects).until(300) == "Progressing/ImagePull"


def test_a_lost_nodes_last_word_on_a_pull_fails_nothing():
    assert Scene([*deployment(pull("not found")), node(0, ready=False)]).until(300) == "Progressing/NodeNotReady"


@pytest.mark.parametrize(("count", "at", "reason"), [(2, 1, "Evicted"), (1, 1, "RollingOut"), (9, -60, "RollingOut")])
def test_a_daemon_sets_evictions_are_in_its_events(count, at, reason):
    objects = daemon_set(waiting())
    objects.append(event(objects[0], "FailedDaemonPod", "Found failed daemon pod", at, count))
    assert Scene(objects, target("DaemonSet")).status.reason == reason


def test_unreadable_events_are_admitted():
    assert "Events cannot be read" in Scene(deployment(waiting()), access={"Event": Access.FORBIDDEN}).status.message


def test_another_programs_words_stay_one_bounded_line():
    message = Scene(deployment(waiting("CreateContainerConfigError", "\x1b[2J\nx" * 9000))).status.message
    assert (message.isprintable(), message.endswith("explain shop -n shop")) == (True, True)


def test_one_crash_is_named_until_the_pod_is_ready_and_fails_nothing_even_with_no_grace():
    scene = Scene(deployment(exited()), failureGraceSeconds=0)
    scene.see(deployment(running(at=1, restarts=1)), at=1)
    scene.see(deployment(ready(at=200, started=1, restarts=1)), at=200)
    scene.until(300)
    assert scene.timeline == [
        (0, "Progressing/CrashLoop"),
        (200, "Progressing/Stabilizing"),
        (210, "Passed/RolloutComplete"),
    ]


def test_an_init_container_that_never_ends_is_named():
    scene = Scene(deployment(INITIALIZING.beside(running(), "wait-for-db", init=True)))
    assert scene.until(600) == "Failed/ProgressDeadlineExceeded"
    assert "init container wait-for-db in pod web-hash2-0 has not finished" in scene.status.message
