"""`history` for many gates."""

from datetime import timedelta

import pytest

from rolloutgate.api.gate import read_gate
from rolloutgate.releases.fleet_history import fleet_history
from tests.cli.offline import refusal, run
from tests.judge.objects import T0, expect, target, web
from tests.judge.replicas import crashing, ready
from tests.judge.scene import Scene


def ship(scene, replica, at):
    scene.until(at)
    scene.edit(target(expect=expect(replica.revision)), release=str(replica.revision))
    scene.see(web(replica))


@pytest.fixture
def scene():
    """Of five releases, one fails and is undone, one passes late, and one is taken back after its pass."""
    scene = Scene(web(ready(1)), target(expect=expect(1)), release="1", stableSeconds=0)
    scene.retry("again")
    ship(scene, crashing(2), at=1000)
    scene.see(web(ready(1)), at=1070)
    ship(scene, crashing(3), at=2000)
    scene.see(web(ready(3)), at=2090)
    ship(scene, ready(4), at=3000)
    scene.see(web(ready(3)), at=3100)
    ship(scene, ready(5), at=4000)
    return scene


def test_the_totals_agree_with_the_gates_own_counts(scene):
    history = fleet_history([read_gate(scene.body)], None)
    totals, own = history.totals, scene.status.releases
    assert [each.counts_as for each in history.attempts] == ["Passed", "", "Failed", "Failed", "Reverted", "Passed"]
    assert (totals.passed, totals.failed, totals.reverted) == (own.passed, own.failed, own.reverted) == (3, 2, 1)
    assert (totals.change_failure_rate, totals.median_recovery_seconds, history.incomplete) == (0.6, 20, [])


def test_a_period_takes_the_attempts_that_ended_in_it(scene):
    history = fleet_history([read_gate(scene.body)], T0 + timedelta(seconds=2050))
    assert [each.release for each in history.attempts] == ["3", "4", "5"]


@pytest.mark.parametrize(("since", "incomplete"), [(0, ["shop/shop"]), (4500, [])])
def test_a_history_that_does_not_reach_back_far_enough_is_named(scene, since, incomplete):
    for revision in range(6, 12):
        ship(scene, ready(revision), at=1000 * revision)
    assert fleet_history([read_gate(scene.body)], T0 + timedelta(seconds=since)).incomplete == incomplete


@pytest.mark.parametrize(("args", "words"), [(["shop", "-A"], "not both"), (["--revision=1"], "need a gate")])
def test_bad_usage(args, words):
    assert words in refusal(run("history", *args))
