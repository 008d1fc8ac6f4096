"""StatefulSets: partitions, OnDelete, and the pod that blocks a revert."""

import pytest

from tests.judge.objects import event, merged, stateful_set, target
from tests.judge.replicas import crashing, ready, stranded, unready, waiting
from tests.judge.scene import Scene

NEW, OLD = ready(), ready(1)
DB = target("StatefulSet")
ON_DELETE = {"updateStrategy": {"type": "OnDelete"}}


@pytest.mark.parametrize(
    ("replicas", "partition", "options", "verdict", "last_passed"),
    [
        ([OLD, OLD, NEW], 2, {}, "Passed/PartitionReached", ""),
        ([OLD, OLD, NEW], 1, {}, "Progressing/RollingOut", ""),
        ([NEW, OLD, OLD], 2, {}, "Progressing/RollingOut", ""),
        ([OLD, OLD, waiting()], 2, {}, "Progressing/RollingOut", ""),
        ([OLD, waiting(revision=1), NEW], 2, {}, "Progressing/RollingOut", ""),
        ([OLD, OLD, waiting()], 2, {"minReady": 2}, "Progressing/RollingOut", ""),
        ([OLD, OLD, crashing()], 2, {}, "Failed/CrashLoop", ""),
        ([OLD, OLD, OLD], 3, {}, "Progressing/HeldByPartition", ""),
        ([OLD, OLD, OLD], 99, {}, "Progressing/HeldByPartition", ""),
        ([OLD, OLD, NEW], 2, {"updatedPods": "All"}, "Progressing/HeldByPartition", ""),
        ([OLD, OLD, OLD], 3, {"updatedPods": "Any"}, "Passed/ThresholdMet", ""),
        ([NEW, NEW, NEW], 2, {}, "Passed/RolloutComplete", "hash2"),
        ([NEW, NEW, NEW], 99, {}, "Passed/RolloutComplete", "hash2"),
    ],
)
def test_partitions(replicas, partition, options, verdict, last_passed):
    scene = Scene(stateful_set(*replicas, partition=partition), DB | options)
    assert (scene.until(100), scene.row.last_passed_revision) == (verdict, last_passed)


def test_the_partition_is_relative_to_the_first_ordinal():
    head, *pods = stateful_set(OLD, OLD, NEW, partition=2, spec={"ordinals": {"start": 5}})
    renamed = [merged(pod, {"metadata": {"name": f"web-{5 + index}"}}) for index, pod in enumerate(pods)]
    assert Scene([head, *renamed], DB).verdict == "Passed/PartitionReached"
    assert Scene([head, *pods], DB).verdict == "Progressing/RollingOut"


def test_lowering_a_partition_is_judged_afresh():
    scene = Scene(stateful_set(OLD, NEW, partition=1), DB)
    assert scene.see(stateful_set(OLD, NEW, partition=0), at=5) == "Progressing/RollingOut"
    scene.see(stateful_set(crashing(), NEW, partition=0))
    assert (scene.until(65), scene.outcomes) == ("Failed/CrashLoop", ["Passed", "Failed"])


@pytest.mark.parametrize(
    ("replicas", "verdict"),
    [([OLD, NEW], "Progressing/AwaitingPodDeletion"), ([NEW, NEW], "Passed/RolloutComplete")],
)
def test_on_delete_never_settles_its_current_revision(replicas, verdict):
    objects = stateful_set(*replicas, spec=ON_DELETE, status={"currentRevision": "web-hash1"})
    assert Scene(objects, DB).until(5000) == verdict


def test_pods_beyond_its_replicas_must_go():
    assert Scene(stateful_set(NEW, NEW, desired=1), DB).verdict == "Progressing/RollingOut"


@pytest.mark.parametrize(
    ("abandoned", "spec", "verdict"),
    [
        (crashing(), {}, "Failed/StuckOnOldRevision"),
        (unready(), {}, "Failed/StuckOnOldRevision"),
        (stranded(), {}, "Progressing/StuckOnOldRevision"),
        (ready(), {}, "Progressing/RollingOut"),
        (crashing().leaving(30), {}, "Progressing/RollingOut"),
        (crashing(), {"podManagementPolicy": "Parallel"}, "Progressing/RollingOut"),
        (crashing(), ON_DELETE, "Progressing/AwaitingPodDeletion"),
    ],
)
def test_after_a_revert(abandoned, spec, verdict):
    scene = Scene(stateful_set(OLD, abandoned, revision=1, spec=spec, metadata={"generation": 3}), DB)
    assert scene.until(100) == verdict
    assert ("kubectl delete pod web-1" in scene.status.message) == verdict.endswith("StuckOnOldRevision")


@pytest.mark.parametrize(
    ("replicas", "refused_at", "verdict"),
    [
        ([NEW], 0, "Failed/FailedCreate"),
        ([NEW], -7200, "Progressing/RollingOut"),
        ([waiting()], 0, "Progressing/RollingOut"),
        ([NEW, NEW], 0, "Passed/RolloutComplete"),
    ],
)
def test_a_refusal_appears_only_as_an_event(replicas, refused_at, verdict):
    objects = stateful_set(*replicas, desired=2)
    assert Scene([*objects, event(objects[0], "FailedCreate", "exceeded quota", refused_at)], DB).until(60) == verdict


@pytest.mark.parametrize(
    ("most", "verdict"),
    [(1, "Failed/StuckOnOldRevision"), (2, "Progressing/RollingOut"), (None, "Progressing/RollingOut")],
)
def test_in_parallel_broken_old_pods_block_the_rollout_once_they_use_up_max_unavailable(most, verdict):
    spec = {"podManagementPolicy": "Parallel", "updateStrategy": {"rollingUpdate": {"maxUnavailable": most}}}
    scene = Scene(stateful_set(crashing(1), OLD, spec=spec), DB)
    assert (scene.until(100), "kubectl delete pod web-0 -n shop" in scene.status.message) == (verdict, most == 1)
