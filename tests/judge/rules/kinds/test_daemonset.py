"""DaemonSets: their revisions, and `ignoreNodes`."""

import pytest

from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import daemon_set, event, merged, node, target
from tests.judge.replicas import crashing, ready, stranded, waiting
from tests.judge.scene import Scene

NEW, OLD, COMING = ready(), ready(1), waiting()
AGENT = target("DaemonSet")


def nodes(count, *odd):
    return [*(node(index) for index in range(count)), *odd]


def with_last_node_barred(*replicas):
    """A node that is not ready gets a NoSchedule taint. The controller then counts its pod only as misscheduled."""
    head = merged(daemon_set(*replicas[:-1])[0], {"status": {"numberMisscheduled": 1}})
    return [head, *daemon_set(*replicas)[1:]]


def test_on_delete_waits_for_a_person():
    objects = daemon_set(OLD, NEW, spec={"updateStrategy": {"type": "OnDelete"}})
    assert Scene(objects, AGENT).until(5000) == "Progressing/AwaitingPodDeletion"


@pytest.mark.parametrize("readable", [True, False])
def test_after_a_rollback_the_pods_of_the_earlier_revision_are_current(readable):
    objects = daemon_set(OLD, OLD, revision=1, metadata={"generation": 3})
    objects = [each for each in objects if readable or each["kind"] != "ControllerRevision"]
    scene = Scene(objects, AGENT, access={} if readable else {"ControllerRevision": Access.FORBIDDEN})
    assert (scene.verdict, scene.row.revision) == ("Passed/RolloutComplete", "hash1")


@pytest.mark.parametrize(
    ("last", "odd", "rule", "verdict"),
    [
        (stranded(), node(2, ready=False), None, "Progressing/NodeNotReady"),
        (stranded(), node(2, ready=False), {"notReady": True}, "Passed/NodesIgnored"),
        (stranded(1), node(2, ready=False), {"notReady": True}, "Passed/NodesIgnored"),
        (stranded(), node(2, ready=False), {"cordoned": True}, "Progressing/NodeNotReady"),
        (COMING, node(2), {"notReady": True, "cordoned": True}, "Progressing/RollingOut"),
        (COMING, node(2, cordoned=True), {"cordoned": True}, "Passed/NodesIgnored"),
        (crashing(), node(2, cordoned=True), {"cordoned": True}, "Progressing/CrashLoop"),
        (COMING, node(2, joined=-59), {"youngerThanSeconds": 60}, "Passed/NodesIgnored"),
        (COMING, node(2, joined=-60), {"youngerThanSeconds": 60}, "Progressing/RollingOut"),
    ],
)
def test_ignore_nodes(last, odd, rule, verdict):
    scene = Scene(daemon_set(NEW, NEW, last) + nodes(2, odd), AGENT | {"ignoreNodes": rule})
    assert scene.verdict == verdict
    assert ("node-2" in scene.status.message) == ("Node" in verdict)


@pytest.mark.parametrize(("lost", "state"), [(2, "Passed"), (3, "Progressing")])
def test_never_more_than_half_are_ignored(lost, state):
    objects = daemon_set(*[COMING] * lost, *[NEW] * (4 - lost)) + [node(i, cordoned=i < lost) for i in range(4)]
    assert Scene(objects, AGENT | {"ignoreNodes": {"cordoned": True}}).status.state == state


@pytest.mark.parametrize(
    ("third", "verdict"),
    [(NEW, "Passed/NodesIgnored"), (COMING, "Progressing/RollingOut"), (OLD, "Progressing/RollingOut")],
)
def test_a_node_that_the_controller_has_left_out_is_not_left_out_twice(third, verdict):
    objects = with_last_node_barred(NEW, NEW, third, stranded()) + nodes(3, node(3, ready=False))
    assert Scene(objects, AGENT | {"ignoreNodes": {"notReady": True}}).verdict == verdict


@pytest.mark.parametrize(
    ("second", "misscheduled", "state"),
    [
        (NEW, OLD, "Passed"),
        (NEW, NEW, "Passed"),
        (NEW, stranded(), "Passed"),
        (COMING, NEW, "Progressing"),
        (OLD, NEW, "Progressing"),
    ],
)
def test_a_misscheduled_pod_neither_blocks_nor_stands_in(second, misscheduled, state):
    assert Scene(with_last_node_barred(NEW, second, misscheduled), AGENT).status.state == state


def test_unreadable_nodes_leave_none_out_and_the_message_says_so():
    rule = {"ignoreNodes": {"cordoned": True}}
    scene = Scene(daemon_set(NEW, COMING), AGENT | rule, access={"Node": Access.FORBIDDEN})
    assert (scene.verdict, "Nodes cannot be read" in scene.status.message) == ("Progressing/RollingOut", True)


@pytest.mark.parametrize(
    ("rule", "verdict"), [({"notReady": True}, "Passed/NodesIgnored"), (None, "Degraded/NodeNotReady")]
)
def test_a_node_lost_after_a_pass(rule, verdict):
    scene = Scene(daemon_set(NEW, NEW, NEW) + nodes(3), AGENT | {"ignoreNodes": rule})
    scene.see(daemon_set(NEW, NEW, stranded()) + nodes(2, node(2, ready=False)))
    assert scene.until(1000) == verdict


def test_a_young_node_counts_once_it_has_aged():
    objects = daemon_set(NEW, COMING) + nodes(1, node(1, joined=0))
    scene = Scene(objects, AGENT | {"ignoreNodes": {"youngerThanSeconds": 300}})
    scene.until(1000)
    assert scene.timeline == [(0, "Passed/NodesIgnored"), (420, "Degraded/Unavailable")]


@pytest.mark.parametrize(
    ("objects", "verdict"),
    [
        (daemon_set(NEW, desired=2), "Failed/FailedCreate"),
        (daemon_set(NEW, COMING), "Progressing/RollingOut"),
        (daemon_set(OLD, OLD, spec={"updateStrategy": {"type": "OnDelete"}}), "Progressing/AwaitingPodDeletion"),
    ],
)
def test_a_refusal_counts_only_while_a_pod_is_missing(objects, verdict):
    assert Scene([*objects, event(objects[0], "FailedCreate", "violates PodSecurity")], AGENT).until(60) == verdict


def with_nodes_lost(kept, lost):
    """Those nodes are not ready, and the controller has stopped wanting pods on them."""
    head = merged(daemon_set(*[NEW] * kept)[0], {"status": {"numberMisscheduled": lost}})
    rest = daemon_set(*[NEW] * kept, *[stranded()] * lost)[1:]
    return [head, *rest, *(node(index, ready=index < kept) for index in range(kept + lost))]


@pytest.mark.parametrize("rule", [None, {"notReady": True}])
@pytest.mark.parametrize(("kept", "lost", "passes"), [(3, 1, True), (2, 2, True), (1, 3, False), (0, 4, False)])
def test_a_rollout_that_takes_most_nodes_down_does_not_pass_on_the_rest(kept, lost, passes, rule):
    scene = Scene(with_nodes_lost(kept, lost), AGENT | {"ignoreNodes": rule})
    if passes:
        assert scene.verdict == ("Passed/NodesIgnored" if rule else "Passed/RolloutComplete")
    else:
        assert (scene.verdict, scene.row.last_passed_revision) == ("Progressing/NodeNotReady", "")


def test_lost_nodes_are_told_by_their_pods_where_nodes_cannot_be_read():
    objects = [each for each in with_nodes_lost(0, 2) if each["kind"] != "Node"]
    assert Scene(objects, AGENT, access={"Node": Access.FORBIDDEN}).verdict == "Progressing/NodeNotReady"


def test_losing_every_node_after_a_pass_degrades():
    scene = Scene(with_nodes_lost(3, 0), AGENT)
    scene.see(with_nodes_lost(0, 3))
    assert scene.until(60) == "Degraded/NodeNotReady"
    scene.see(with_nodes_lost(3, 0))
    assert (scene.until(70), scene.attempt) == ("Passed/RolloutComplete", 1)


def test_a_misscheduled_pod_does_not_stand_in_for_one_that_has_yet_to_stay_up():
    scene = Scene(with_last_node_barred(NEW, ready(at=-2), NEW), AGENT)
    assert scene.status.state == "Progressing"
    assert scene.until(8) == "Passed/RolloutComplete"


def test_ignored_nodes_are_named_while_the_rest_roll_out():
    objects = daemon_set(NEW, COMING, COMING) + nodes(2, node(2, cordoned=True))
    scene = Scene(objects, AGENT | {"ignoreNodes": {"cordoned": True}})
    assert (scene.verdict, "node-2" in scene.status.message) == ("Progressing/RollingOut", True)
