"""What is read live before a verdict is written."""

from datetime import timedelta

import pytest

from rolloutgate.api.gate import read_gate
from rolloutgate.judge.confirmation import reads_to_confirm
from rolloutgate.judge.needs import needs
from rolloutgate.judge.objects.snapshot import Access
from tests.judge.objects import T0, deployment, target
from tests.judge.replicas import crashing, probed, ready, running, waiting
from tests.judge.scene import Scene

WEB, POD = "Deployment/web", "Pod/web-hash2-0"


def reads(scene, *, inherited=False):
    """For the scene's last judgement. By sort of request, leaving out the sorts that there are none of."""
    gate = read_gate(scene.before)
    topics = needs(gate, scene.snapshot, scene.policy, scene.evidence).topics
    found = reads_to_confirm(gate, scene.judgement, scene.snapshot, topics, inherited=inherited)
    return {
        sort: sorted(f"{key.kind.name}/{key.name}" for key in keys) for sort, keys in found._asdict().items() if keys
    }


class Stepped(Scene):
    """Keeps the gate as it was before the last judgement."""

    def judge(self):
        self.before = dict(self.body)
        return super().judge()

    def jump(self, seconds):
        self.now = T0 + timedelta(seconds=seconds)
        self.judge()
        return self


@pytest.mark.parametrize(
    ("replica", "seconds", "verdict", "expected"),
    [
        (running(at=0), 1, "Progressing/RollingOut", {}),
        (ready(at=0), 10, "Passed/RolloutComplete", {"get": [WEB, POD]}),
        (probed(ready(at=0), periodSeconds=1), 10, "Passed/RolloutComplete", {"get": [WEB, POD], "list_events": [POD]}),
        (crashing(), 60, "Failed/CrashLoop", {"get": [WEB, POD]}),
        (waiting(), 600, "Failed/ProgressDeadlineExceeded", {"get": [WEB], "list_pods": [WEB]}),
    ],
)
def test_a_new_verdict_reads_what_it_rests_on(replica, seconds, verdict, expected):
    scene = Stepped(deployment(replica), stableSeconds=5).jump(seconds)
    assert (scene.verdict, reads(scene)) == (verdict, expected)
    assert reads(scene.jump(seconds + 1)) == {}, "a verdict that was written is not confirmed again"


def test_events_that_cannot_be_read_are_not_asked_for():
    replica = probed(ready(at=0), periodSeconds=1)
    scene = Stepped(deployment(replica), access={"Event": Access.FORBIDDEN}, stableSeconds=5).jump(10)
    assert (scene.status.state, reads(scene)) == ("Passed", {"get": [WEB, POD]})


def test_a_pass_makes_sure_that_an_optional_target_is_absent():
    scene = Stepped(deployment(ready(at=0)), target(), target("Job", "migrate", minMatches=0), stableSeconds=5)
    assert reads(scene) == {}
    assert reads(scene.jump(10)) == {"get": [WEB, "Job/migrate", POD]}


@pytest.mark.parametrize(
    ("then", "now", "expected"),
    [
        pytest.param(deployment(running()), deployment(running()), {}, id="nothing differs"),
        pytest.param(deployment(running()), [], {"get": [WEB]}, id="the object is missing"),
        pytest.param(
            deployment(running(), metadata={"generation": 5}),
            deployment(running(), metadata={"generation": 4}),
            {"get": [WEB]},
            id="the object is older",
        ),
        pytest.param(
            deployment(waiting("ErrImagePull", "not found")),
            deployment(running()),
            {"get": [WEB], "list_pods": [WEB]},
            id="a cause has gone",
        ),
    ],
)
def test_another_process_is_contradicted_only_after_a_live_read(then, now, expected):
    scene = Stepped(then)
    scene.see(now, at=1)
    assert reads(scene, inherited=True) == expected
    assert reads(scene) == {}
