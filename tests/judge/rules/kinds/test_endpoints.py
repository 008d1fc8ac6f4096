"""What is behind a Service."""

import pytest

from rolloutgate.api.gate import read_gate
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.judge.saved import judge_gate
from tests.judge.objects import T0, deployment, pod, resource, target
from tests.judge.replicas import evicted, ready, unready
from tests.judge.scene import Scene

STRICT = target("Service", requireEndpoints=True)


def service(**spec):
    spec = {"clusterIP": "10.96.0.7", "selector": {"app": "web"}, "ports": [{"port": 80}]} | spec
    return resource("v1", "Service", "web", spec=spec)


def endpoints(is_ready=True, of="web", ports=({"port": 80},)):
    meta = {"labels": {"kubernetes.io/service-name": of}}
    fields = {"endpoints": [{"conditions": {"ready": is_ready}}], "ports": list(ports)}
    return resource("discovery.k8s.io/v1", "EndpointSlice", "web-abcde", metadata=meta, **fields)


@pytest.mark.parametrize(
    ("objects", "warned"),
    [
        ([service()], True),
        ([service(selector={"app": "wbe"}), pod(ready())], True),
        ([service(), pod(evicted())], True),
        ([service(), pod(unready())], False),
        ([service(selector=None)], False),
        ([service(type="ExternalName")], False),
    ],
)
def test_a_selector_that_matches_no_pod_passes_and_says_so(objects, warned):
    scene = Scene(objects, target("Service"))
    assert (scene.verdict, "matches no pod" in scene.status.message) == ("Passed/RolloutComplete", warned)


def test_the_gate_repeats_it_among_other_targets():
    scene = Scene([service(selector={"app": "wbe"}), *deployment(ready())], target(), target("Service"))
    words = "All 2 targets have passed. Service/web: it has a cluster IP, but its selector app=wbe matches no pod."
    assert (scene.status.message, judge_gate(read_gate(scene.body), scene.snapshot, T0).verdict.message) == (words,) * 2


def test_pods_that_are_not_known_are_not_said_to_be_missing():
    scene = Scene([service()], target("Service"), access={"Pod": Access.FORBIDDEN})
    saved = judge_gate(read_gate(scene.body), Scene([service()]).snapshot, T0).verdict
    assert (scene.status.message, saved.message) == ("Service/web: it has a cluster IP.",) * 2


@pytest.mark.parametrize(
    ("objects", "why"),
    [
        ([service(), pod(ready()), endpoints()], None),
        ([service(selector=None), endpoints(is_ready=None)], None),
        ([service(clusterIP="None", ports=None), pod(ready()), endpoints(ports=())], None),
        ([service(publishNotReadyAddresses=True), pod(unready()), endpoints()], None),
        ([service(), endpoints()], "matches no pod"),
        ([service(), pod(unready()), endpoints()], "1 pod, and none is ready"),
        ([service(), pod(ready()), endpoints(is_ready=False)], "no EndpointSlice lists one"),
        ([service(), pod(ready()), endpoints(of="other")], "no EndpointSlice lists one"),
        ([service(), pod(ready()), endpoints(ports=())], "targetPort"),
    ],
)
def test_require_endpoints(objects, why):
    scene = Scene(objects, STRICT)
    assert scene.verdict == ("Progressing/ConditionNotMet" if why else "Passed/RolloutComplete")
    assert (why or "a ready endpoint") in scene.status.message


def test_require_endpoints_is_for_services_and_needs_the_right_to_read_them():
    assert Scene([], target(requireEndpoints=True)).verdict == "Failed/InvalidSpec"
    scene = Scene([service()], STRICT, access={"EndpointSlice": Access.FORBIDDEN})
    assert (scene.verdict, '["endpointslices"]' in scene.status.message) == ("Progressing/Forbidden", True)
