"""Which changes of a gate's status are listed for which destinations."""

import msgspec
import pytest

from rolloutgate.api import limits
from rolloutgate.api.adoption import ADOPTED_LABEL, ADOPTION_ANNOTATION
from rolloutgate.api.config import Destination
from rolloutgate.api.gate import read_gate, stored_size
from rolloutgate.api.spec import Spec
from rolloutgate.controller.notifications import undelivered
from rolloutgate.releases.notifications.destinations import Subscription
from tests.judge.objects import deployment, expect, target, web
from tests.judge.replicas import crashing, ready, waiting
from tests.judge.scene import Scene, as_json
from tests.judge.schema import check_status
from tests.support.notifications import SHA, SOURCE, notice

ALL = ["Progressing", "Passed", "Failed", "Degraded"]
GITHUB = {"type": "github", "tokenFile": "t", "repositories": ["Acme/Shop"], "namespaces": ["shop"]}


def subscription(**keys):
    return Subscription(msgspec.convert({"name": "to", "type": "webhook", "url": "http://to", **keys}, Destination))


class Telling(Scene):
    """Keeps the list as the operator would, with nothing ever delivered."""

    def __init__(self, to, *args, **options):
        self.to, self.listed, self.pushed_out = subscription(**to), (), []
        super().__init__(*args, stableSeconds=0, **options)

    def _store_judgement(self):
        gate = read_gate(self.body)
        super()._store_judgement()
        self.listed, lost = undelivered.add_change(self.listed, gate, self.status, [self.to], self.now)
        self.pushed_out += lost

    def ship(self, replica, commit=SHA):
        """The workload goes first, as in a file that `generate` prints."""
        self.see(web(waiting(revision=replica.revision)))
        self.edit(
            target(expect=expect(replica.revision)), release=str(replica.revision), source=SOURCE | {"commit": commit}
        )
        self.see(web(replica))
        self.until((self.now - self.status.attempt.start_time).total_seconds() + 100 * replica.revision)

    @property
    def told(self):
        return [f"{each.release} {each.state}".strip() for each in self.listed]


@pytest.mark.parametrize(
    ("to", "told"),
    [
        ({}, ["1 Passed", "2 Failed"]),
        ({"states": ALL}, ["1 Passed", "1 Progressing", "2 Progressing", "2 Failed"]),
        ({"states": ["Failed"], "namespaces": ["shop"], "gateSelector": "team!=x"}, ["2 Failed"]),
        ({"namespaces": ["other"]}, []),
        ({"gateSelector": "team=x"}, []),
    ],
)
def test_filters(to, told):
    scene = Telling(to, web(ready(1)), target(expect=expect(1)), release="1")
    scene.ship(crashing(2))
    assert scene.told == told
    check_status(scene.body["status"] | {"notifications": as_json(scene.listed)})


def test_the_same_state_is_news_only_for_another_release():
    scene = Telling({}, web(ready(1)), release="1", source=SOURCE)
    scene.retry("again")
    scene.edit(degradedAfterSeconds=9)
    scene.see(deployment(ready(1), ready(1), revision=1))
    assert scene.told == ["1 Passed"]
    scene.edit(release="2")
    scene.edit(source=SOURCE | {"commit": "f" * 40})
    scene.see(web(ready(3)))
    assert scene.told == ["1 Passed", *["2 Passed"] * 3]


@pytest.mark.parametrize(("first", "told"), [(ready(1), ["Degraded", "Passed"]), (crashing(1), ["Failed", "Passed"])])
def test_adopting_a_workload_announces_only_trouble_and_its_end(first, told):
    scene = Telling({"states": ALL}, web(first))
    scene.body["metadata"] |= {
        "labels": {ADOPTED_LABEL: "true"},
        "annotations": {ADOPTION_ANNOTATION: '{"alreadyRunning":true}'},
    }
    del scene.body["status"]
    scene.listed = ()
    scene.judge()
    scene.see(web(crashing(1)))
    scene.see(web(ready(1)), at=100)
    assert scene.told == told


def test_a_commit_keeps_only_its_latest_status_and_is_never_left_pending_by_the_next():
    scene = Telling(GITHUB, web(ready(1)), target(expect=expect(1)), release="1", source=SOURCE)
    scene.ship(crashing(2), "b" * 40)
    scene.ship(ready(3), "c" * 40)
    assert [(each.commit[0], each.state) for each in scene.listed] == [
        ("0", "Passed"),
        ("b", "Failed"),
        ("c", "Passed"),
    ]


@pytest.mark.parametrize(("to", "abandoned"), [(GITHUB, True), ({"states": ALL}, False)])
def test_only_its_commit_is_told_of_a_rollback_before_the_verdict(to, abandoned):
    scene = Telling(to, web(ready(1)), target(expect=expect(1)), release="1", source=SOURCE)
    scene.edit(target(expect=expect(2)), release="2", source=SOURCE | {"commit": "b" * 40})
    scene.see(web(crashing(2)))
    scene.see(web(ready(1)), at=10)
    assert (scene.told, scene.listed[-1].abandoned) == (["1 Passed", "2 Progressing"], abandoned)


@pytest.mark.parametrize(
    ("listed", "namespace", "repository", "allowed"),
    [
        ("Acme/Shop", "shop", "acme/shop", True),
        ("acme/*", "shop", "acme/tills/shop", True),
        ("acme/shop", "other", "acme/shop", False),
        ("acme/shop", "shop", "acme/shop2", False),
        ("acme/shop", "shop", "", False),
        ("acme/*", "shop", "acme-evil/shop", False),
        ("acme/*", "shop", "acme/../other/shop", False),
        ("acme/*", "shop", "acme/shop?x=/y", False),
    ],
)
def test_who_may_speak_for_a_repository(listed, namespace, repository, allowed):
    to = subscription(**GITHUB | {"repositories": [listed]})
    assert to.allows(namespace, notice(repository=repository).change) is allowed


@pytest.mark.parametrize(
    ("targets", "proven"),
    [
        ([target(expect=expect(1)), target("Service"), target("Job")], True),
        ([target(expect=expect(1)), target("StatefulSet")], False),
        ([target(expect=expect(1)), target("Rollout", apiVersion="argoproj.io/v1alpha1")], False),
        ([target(expect={})], False),
        ([target("Job")], False),
        ([target("Job", expect=expect(1))], True),
    ],
)
def test_a_pass_speaks_for_a_commit_only_if_every_workload_is_expected(targets, proven):
    assert undelivered.expects_its_release(msgspec.convert({"targets": targets}, Spec)) is proven


@pytest.mark.parametrize("workloads", [1, 8])
def test_the_list_is_bounded_and_loses_its_oldest(workloads):
    names = [f"{index:n<200}" for index in range(workloads)]
    scene = Telling({}, [each for name in names for each in web(ready(1), name=name)], *(target(name=n) for n in names))
    for number in range(1, 41):
        scene.edit(release=str(number))
    assert [each.release for each in (*scene.pushed_out, *scene.listed)] == ["", *map(str, range(1, 41))]
    assert 5 <= len(scene.listed) <= limits.MAX_UNDELIVERED
    assert stored_size(scene.listed) <= limits.MAX_UNDELIVERED_BYTES
    check_status(scene.body["status"] | {"notifications": as_json(scene.listed)})
