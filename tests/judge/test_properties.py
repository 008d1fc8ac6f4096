"""What holds for any rollout and any object.

A Scene checks at each step that exactly one condition is True, that the status survives being stored, that judging it
again changes nothing, and that no verdict changes between two wakes.
"""

import copy
from datetime import timedelta
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rolloutgate.api.gate import read_gate
from rolloutgate.judge.gate import judge
from rolloutgate.judge.needs import needs
from rolloutgate.judge.objects.snapshot import Access
from rolloutgate.judge.saved import judge_gate
from tests.judge import replicas
from tests.judge.objects import (
    T0,
    WIDGET,
    WORKLOADS,
    condition,
    event,
    expect,
    job,
    node,
    pod,
    resource,
    selecting,
    stamp,
    target,
    widget,
    workload,
)
from tests.judge.scene import Scene
from tests.judge.schema import check_status

seeded = partial(settings, derandomize=True, deadline=None, database=None)

STATES = {
    "ready": replicas.ready,
    "unready": replicas.unready,
    "crashing": replicas.crashing,
    "coming": lambda revision, at: replicas.waiting(revision=revision, at=at),
    "no image": lambda revision, at: replicas.waiting("ErrImagePull", "not found", revision, at),
    "evicted": replicas.evicted,
    "leaving": lambda revision, at: replicas.ready(revision, at).leaving(at + 30),
}
KINDS = st.sampled_from(WORKLOADS)
PODS = st.lists(st.tuples(st.sampled_from(["ready"] * 7 + list(STATES)), st.sampled_from([2, 2, 2, 2, 1])), max_size=4)
PAUSES = st.sampled_from([0, 1, 9, 10, 59, 61, 130, 700])
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "minReady": st.sampled_from([0, 1, 2, "34%", "50%", "100%", "MaxUnavailable"]),
        "updatedPods": st.sampled_from(["All", "Any"]),
        "waitForOldPods": st.booleans(),
        "expect": st.sampled_from([expect(1), expect(2)]),
        "minMatches": st.just(0),
    },
)
STEPS = st.lists(
    st.tuples(
        PAUSES,
        PODS,
        st.sampled_from([None, None, 0, 1, 3]),
        st.sampled_from(["", "", "", "", "revert", "delete", "edit", "retry", "outage", "suspend", "hold", "stale"]),
    ),
    min_size=1,
    max_size=6,
)


def objects_of(kind, pods, at, **options):
    return workload(kind, *(STATES[state](revision, at) for state, revision in pods), **options)


def its_pods(kind, **options):
    return selecting("Pod", expect=options.get("expect"), minMatches=options.get("minMatches"))


class UnbrokenScene(Scene):
    """Beside the stored status, it keeps one that has never left memory."""

    kept = None

    def judge(self):
        gate = replace(read_gate(self.body), status=self.kept, salvage=None)
        self.kept = judge(gate, self.snapshot, self.now, self.evidence, self.policy).status
        verdict = super().judge()
        assert self.kept == self.status
        return verdict


@seeded(max_examples=200)
@given(KINDS, OPTIONS, st.sampled_from([target, selecting, its_pods]), STEPS)
def test_any_rollout_gives_a_valid_status_that_reloading_does_not_change(kind, options, entry, steps):
    scene = UnbrokenScene([], entry(kind, **options), target("Job", "migrate", minMatches=0), deadlineSeconds=900)
    now = 0
    for pause, pods, desired, twist in steps:
        now += pause
        patch = {"revert": {"revision": 1}, "stale": {"status": {"observedGeneration": 1}}}.get(twist, {})
        objects = objects_of(kind, pods, now, desired=desired, **patch) + job(ended="Complete") * (pause == 1)
        scene.until(now)
        scene.now += timedelta(microseconds=123456)
        now += 1
        scene.see([] if twist == "delete" else objects)
        scene.access(**{"Pod": Access.FAILING} if twist == "outage" else {})
        if twist in ("edit", "suspend", "hold"):
            scene.edit(release=str(now), suspend=twist == "suspend", afterPass="Hold" if twist == "hold" else None)
        elif twist == "retry":
            scene.retry(str(now))
        check_status(scene.body["status"])
    scene.until(now + 1000)
    check_status(scene.body["status"])


@seeded(max_examples=300)
@given(
    KINDS,
    st.sampled_from([1, 34, 50, 100]),
    st.integers(1, 4),
    st.lists(st.tuples(PAUSES, PODS, PODS), min_size=1, max_size=4),
)
def test_it_never_passes_with_fewer_new_stable_pods_than_needed(kind, percent, desired, steps):
    """The workload's status counts other pods than those that exist, as when one watch is behind."""
    scene, now = Scene([], target(kind, minReady=f"{percent}%")), 0
    for index, (pause, pods, counted) in enumerate(steps):
        now += 1
        head = objects_of(kind, counted if index % 2 else pods, now, desired=desired)[0]
        scene.see([head, *objects_of(kind, pods, now)[1:]], at=now)
        # A new attempt, because a gate that has passed rightly holds through a shortfall.
        scene.edit(release=str(index))
        now += pause
        scene.until(now)
        stable = pods.count(("ready", 2)) if pause >= 10 else 0
        assert scene.status.state != "Passed" or 100 * stable >= percent * desired


@seeded(max_examples=150)
@given(KINDS, PODS, st.sampled_from([None, 1, "50%"]), st.randoms(use_true_random=False))
def test_the_order_of_events_does_not_change_the_final_verdict(kind, pods, min_ready, random):
    def by_key(objects):
        return {(body["kind"], body["metadata"]["name"]): body for body in objects}

    before, after = by_key(workload(kind, *[replicas.ready(1)] * 2, revision=1)), by_key(objects_of(kind, pods, 0))

    def final(order):
        scene, cluster = Scene(before.values(), target(kind, expect=expect(1))), dict(before)
        for key in order:
            if key is None:
                scene.edit(target(kind, expect=expect(2), minReady=min_ready))
            else:
                cluster[key] = after.get(key)
                scene.see(filter(None, cluster.values()))
        # Of two causes that both fail it, the one that was seen first is rightly named.
        both = {("crashing", 2), ("no image", 2)} <= set(pods)
        return scene.until(2000).replace("ImagePull", "CrashLoop") if both else scene.until(2000)

    events = [None, *(before | after)]
    assert final(random.sample(events, len(events))) == final(events)


def _samples():
    """Between them, they have every field that the judge reads."""
    odd = [
        replicas.crashing().beside(replicas.unready(), init=True),
        replicas.ready(restarts=2),
        replicas.unschedulable(),
    ]
    for kind in WORKLOADS:
        strategy = {"rollingUpdate": {"partition": 1, "maxUnavailable": "50%"}}
        stalled = condition("Progressing", False, reason="ProgressDeadlineExceeded")
        objects = workload(kind, *odd, spec={"updateStrategy": strategy}, status={"conditions": [stalled]})
        options = {"ignoreNodes": {"youngerThanSeconds": 9}} if kind == "DaemonSet" else {"waitForOldPods": True}
        yield selecting(kind, **options), [*objects, node(0, ready=False), event(objects[0], "FailedCreate", "quota")]
    yield selecting("Job"), job(*odd, ended="Failed") + job(*odd, name="seed")
    limited = {"containers": [{"name": "app", "image": "x", "resources": {"limits": {"memory": "1Gi"}}}]}
    yield (
        selecting("Pod"),
        [pod(replicas.exited(reason="OOMKilled", phase="Failed").but(spec=limited)), pod(odd[1], "b")],
    )
    yield WIDGET, widget(condition("Ready", observedGeneration=1), condition("Stalled", False))
    claim = resource("v1", "PersistentVolumeClaim", "web", spec={"storageClassName": "a"}, status={"phase": "Pending"})
    yield target("PersistentVolumeClaim"), [claim]


ODDITIES = [
    None,
    True,
    -1,
    2**70,
    1.5,
    float("inf"),
    "",
    "7",
    "²",
    "x%",
    "x\n\x1b[2J",
    [],
    [None],
    [{}],
    {},
    {"a": None},
]
ODDITIES += ["0001-01-01T00:00:00+14:00", "8999-12-31T23:59:59Z", "1970-01-01T00:00:00+14:00", stamp(10**6)]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@seeded(max_examples=500)
@given(st.sampled_from(list(_samples())), st.randoms(use_true_random=False))
def test_no_odd_object_raises_or_spoils_the_status(sample, random):
    entry, objects = copy.deepcopy(sample)
    # The API server vouches for an object's identity.
    fixed = {(id(body), key) for body in objects for key in ("apiVersion", "kind", "metadata")}
    fixed |= {(id(body["metadata"]), "name") for body in objects}
    found = [(holder, key) for body in objects for holder, key in places(body) if (id(holder), key) not in fixed]
    for holder, key in random.sample(found, 6):
        holder[key] = copy.deepcopy(random.choice(ODDITIES))
    scene = Scene(objects, entry)
    scene.see(objects, at=1)
    scene.until(700)
    check_status(scene.body["status"])
    assert all(each.message.isprintable() for each in (scene.status, *scene.status.targets))
    gate = read_gate(scene.body)
    assert needs(gate, scene.snapshot, scene.policy, scene.evidence).scopes
    assert judge_gate(gate, scene.snapshot, T0).verdict.message.isprintable()


@seeded(max_examples=300)
@given(st.randoms(use_true_random=False))
def test_no_odd_gate_raises_or_passes_a_broken_release(random):
    scene = Scene(workload("Deployment", replicas.ready()), target(expect=expect(2)), release="1")
    scene.see(workload("Deployment", replicas.crashing()))
    scene.edit(release="2")
    part, (holder, key) = random.choice([(part, at) for part in ("spec", "status") for at in places(scene.body[part])])
    value = random.choice([*ODDITIES, "Passed", "y" * 2000])
    # The judge carries a status's hashes over as they are, and the API server stores none that is longer than this.
    holder[key] = value[:63] if part == "status" and isinstance(value, str) else copy.deepcopy(value)
    scene.judge()
    assert scene.until(700).startswith(("Failed", "Progressing"))
    check_status(scene.body["status"])
