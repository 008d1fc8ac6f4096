from datetime import UTC, datetime, timedelta

from hack.cluster import eventually
from hack.objects import V1, resource, rule, target, workload
from tests.integration.cli.releases import CRASH, QUICK
from tests.integration.cli.running import run, run_json


def test_identical_failures_are_shown_once(world):
    for name in ("web", "twin"):
        world.apply(workload(name=name, replicas=3, image=V1 + "-absent"))
    world.apply(workload(name="fine"))
    world.gate(target(), target(name="twin"), target(name="fine"), **QUICK)
    world.until("Failed", "ImagePull", says="3 pods")
    run(world, "wait", "deploy/twin", "--failure-grace=1s", "--timeout=90s", code=1)
    run(world, "wait", "deploy/fine", "--stable=0", "--timeout=90s")
    output = run(world, "explain", "gate").stdout
    assert output.count("Check that the image was pushed") == 1
    assert output.count("The same as in Deployment/") == 1
    assert "Event Failed: " in output
    (revision,) = run_json(world, "explain", "deploy/web")["targets"][0]["revisions"]
    (fault,) = revision["faults"]
    assert fault["pods"] == sorted(pod["metadata"]["name"] for pod in world.pods("web"))
    assert (fault["reason"], fault["log"]) == ("ImagePull", None)


def test_causes_without_a_crash(world):
    world.apply(workload(name="huge", container={"resources": {"requests": {"cpu": "9999"}}}))
    world.apply(workload("StatefulSet", "db", pod={"serviceAccountName": "absent"}))
    job = world.apply(workload("Job", "migrate", image=V1 + "-fail0", backoffLimit=0))
    targets = {
        "Unschedulable": target(name="huge"),
        "FailedCreate": target("StatefulSet", "db"),
        "JobFailed": target("Job", "migrate"),
    }
    for reason, each in targets.items():
        world.gate(each, name=reason.lower(), failureGraceSeconds=600)
    for reason in targets:
        world.until("Failed" if reason == "JobFailed" else "Progressing", reason, name=reason.lower())
    about = {"kind": "Job", "name": "migrate", "namespace": world.namespace, "uid": job["metadata"]["uid"]}
    odd = {"type": "Warning", "reason": "Odd", "message": "[/b] \x1b]0;title\x07", "involvedObject": about}
    world.apply(resource("v1", "Event", "odd", **odd))
    output = run(world, "explain", "deploy/huge", "sts/db", "job/migrate", "deploy/absent").stdout
    for words in (
        "cannot be scheduled",
        "Lower the pod's requests",
        "Event FailedCreate",
        "no pods",
        "exited with code 1",
        "delete the Job",
        "Deployment/absent: Progressing (NotFound)",
        "Event Odd: [/b] ]0;title",
    ):
        assert words in output
    assert "\x1b" not in output
    assert "does not exist" in run(world, "explain", "deploy/absent", code=2).stderr


def test_advice_fits_what_refused_the_pods(solo_world):
    world = solo_world
    limits = {"limits": [{"type": "Container", "max": {"memory": "1Gi"}, "default": {"memory": "100Mi"}}]}
    world.apply(resource("v1", "LimitRange", "sizes", spec=limits))
    world.apply(resource("v1", "ResourceQuota", "memory", spec={"hard": {"limits.memory": "500Mi"}}))
    eventually(lambda: world.get(resource("v1", "ResourceQuota", "memory")).get("status", {}).get("used"))
    labels = {"pod-security.kubernetes.io/enforce": "baseline"}
    world.patch(resource("v1", "Namespace", world.namespace), {"metadata": {"labels": labels}})
    cases = {
        "account": ({"serviceAccountName": "absent"}, {}, "kubectl create serviceaccount absent -n "),
        "quota": ({}, {"limits": {"memory": "900Mi"}}, "kubectl describe quota memory -n "),
        "range": ({}, {"limits": {"memory": "2Gi"}}, "within the namespace's LimitRange"),
        "defaulted": ({}, {"requests": {"memory": "200Mi"}}, "a LimitRange did"),
        "security": ({"hostPID": True}, {}, "Pod Security level"),
        "priority": ({"priorityClassName": "absent"}, {}, "priorityClassName"),
        "runtime": ({"runtimeClassName": "absent"}, {}, "runtimeClassName"),
    }
    for name, (pod, resources, _) in cases.items():
        world.apply(workload(name=name, pod=pod, container={"resources": resources}))

    def refused():
        found = run_json(world, "explain", *(f"deploy/{name}" for name in cases))["targets"]
        return all(each["reason"] == "FailedCreate" for each in found) and found

    for each in eventually(refused, 90):
        assert cases[each["name"]][2] in each["advice"], each["message"]
        assert ("quota" in each["advice"]) == (each["name"] == "quota")


def test_a_kill_for_a_probe_is_not_crowded_out_by_other_events(solo_world):
    world, now = solo_world, datetime.now(UTC).replace(microsecond=0)

    def ago(seconds):
        return (now - timedelta(seconds=seconds)).isoformat()

    probe = {"tcpSocket": {"port": 9}, "periodSeconds": 3}
    pod = world.apply(workload("Pod", image=V1 + "-manual", container={"livenessProbe": probe}))
    last = {"terminated": {"exitCode": 0, "startedAt": ago(60), "finishedAt": ago(30)}}
    report = {"name": "app", "image": V1, "imageID": "", "ready": False, "restartCount": 2, "lastState": last}
    world.set_status(pod, containerStatuses=[{**report, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}])
    about = {"kind": "Pod", "name": "web", "namespace": world.namespace, "uid": pod["metadata"]["uid"]}
    events = [
        ("Normal", "Killing", "Container app failed liveness probe, will be restarted", 40),
        ("Normal", "Killing", "Stopping container other", 39),
        *(("Warning", "Unhealthy", f"Liveness probe failed: try {index}", 37 - index) for index in range(6)),
    ]
    for index, (kind, reason, message, age) in enumerate(events):
        times = {"firstTimestamp": ago(age), "lastTimestamp": ago(age)}
        involved = {**about, "fieldPath": "spec.containers{app}"}
        facts = {"type": kind, "reason": reason, "message": message, "involvedObject": involved}
        world.apply(resource("v1", "Event", f"event-{index}", **facts, **times))
    output = run(world, "explain", "pod/web", "--tail=0").stdout
    for words in ("for failing its liveness probe", "Event Killing: Container app failed", "add a startupProbe"):
        assert words in output
    assert "Stopping container" not in output


def test_what_may_not_be_read_is_left_out(world):
    world.apply(workload(image=CRASH))
    world.gate(**QUICK)
    world.until("Failed", "CrashLoop")
    gates = rule("rolloutgate.io", "rolloutgates")
    some = world.kubeconfig_for([gates, rule("apps", "deployments replicasets"), rule("", "pods")], "some")
    output = run(world, "explain", "gate", kubeconfig=some).stdout
    for words in ("code 3", "Revision 1", "no right to get pods/log", "no right to list events"):
        assert words in output
    assert "Log of" not in run(world, "explain", "gate", "--tail=0", kubeconfig=some).stdout
    least = world.kubeconfig_for([gates], "least")
    output = run(world, "explain", "gate", kubeconfig=least).stdout
    assert "code 3" in output
    assert "no right to list and watch pods" in output
    run(world, "explain", "deploy/web", code=5, kubeconfig=least)


def test_a_gate_that_nobody_has_judged(solo_world):
    solo_world.gate()
    answer = run_json(solo_world, "explain", "gate")
    assert (answer["state"], answer["targets"][0]["reason"]) == ("Unjudged", "NotFound")
    assert "No operator has judged this gate" in answer["notes"][0]


def test_an_invalid_gate(world):
    world.gate(target("Deployments"))
    world.until("Failed", "InvalidSpec")
    for command, code in (("explain", 0), ("status", 0), ("wait", 1)):
        assert "Did you mean Deployment?" in run(world, command, "gate", code=code).stdout
