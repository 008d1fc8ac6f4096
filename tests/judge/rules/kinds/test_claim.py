"""PersistentVolumeClaims."""

import pytest

from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import event, pod, resource, target
from tests.judge.replicas import evicted, unschedulable
from tests.judge.scene import Scene

DATA = target("PersistentVolumeClaim", "data")


def claim(phase="Pending", **spec):
    return resource(
        "v1", "PersistentVolumeClaim", "data", spec={"storageClassName": "ssd", **spec}, status={"phase": phase}
    )


def storage_class(mode="WaitForFirstConsumer"):
    return resource("storage.k8s.io/v1", "StorageClass", "ssd", metadata={"namespace": None}, volumeBindingMode=mode)


def consumer(replica, name="data"):
    return pod(replica.but(spec={"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": name}}]}))


@pytest.mark.parametrize(
    ("objects", "verdict", "says"),
    [
        ([claim("Bound")], "Passed/RolloutComplete", "bound"),
        ([claim("Lost")], "Failed/TargetFailed", "Lost"),
        ([claim()], "Progressing/RollingOut", "ssd was not found"),
        ([claim(), storage_class("Immediate")], "Progressing/RollingOut", "waiting for a volume"),
        ([claim(), storage_class()], "Passed/AwaitingConsumer", "first uses it"),
        ([claim(None), storage_class()], "Progressing/RollingOut", "not bound"),
        ([claim(volumeName="pv-1"), storage_class()], "Progressing/RollingOut", "not bound"),
        ([claim(), storage_class(), consumer(unschedulable())], "Progressing/RollingOut", "not bound"),
        ([claim(), storage_class(), consumer(unschedulable(), "other")], "Passed/AwaitingConsumer", ""),
        ([claim(), storage_class(), consumer(evicted())], "Passed/AwaitingConsumer", ""),
        (
            [claim(), storage_class("Immediate"), event(claim(), "ProvisioningFailed", "no space")],
            "Progressing/RollingOut",
            "no space",
        ),
    ],
)
def test_claim(objects, verdict, says):
    scene = Scene(objects, DATA)
    assert scene.until(100) == verdict
    assert says in scene.status.message


def test_unreadable_storage_classes_make_the_stricter_rule_apply():
    scene = Scene([claim()], DATA, access={"StorageClass": Access.FORBIDDEN})
    assert (scene.verdict, "StorageClasses cannot be read" in scene.status.message) == ("Progressing/RollingOut", True)


def test_the_first_consumer_does_not_withdraw_the_pass():
    scene = Scene([claim(), storage_class()], DATA)
    scene.see([claim(), storage_class(), consumer(unschedulable())], at=10)
    assert scene.see([claim("Bound"), storage_class()], at=40) == "Passed/RolloutComplete"
    assert (scene.states, scene.attempt) == ({"Passed"}, 1)
