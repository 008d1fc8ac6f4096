"""Notifications through outages of the destination, restarts and failover."""

import threading
import time

import pytest

from hack.cluster import eventually
from hack.objects import GATES, V1, V2, resource, workload
from hack.receivers import GitHub, GitLab, Reply, Slack, Teams, Webhook
from hack.soak.notifications import problems
from rolloutgate.api import limits
from tests.integration.cli.releases import BROKEN, release
from tests.support.notifications import SHA, SOURCE, config_file, destination

ALL = ["Progressing", "Passed", "Failed", "Degraded"]


@pytest.fixture
def webhook():
    with Webhook() as receiver:
        yield receiver


def down(_):
    return Reply(503)


def up(_):
    return None


def ship(world, name, image, **spec):
    release(world, name, image, **spec)
    world.until("Failed" if image == BROKEN else "Passed")


def undelivered(world):
    return [each["state"] for each in world.status().get("notifications", ())]


def dropped(world):
    return [each["message"] for each in world.items("v1", "Event") if each["reason"] == "NotificationDropped"]


def test_every_type_is_told_while_another_destination_hangs(solo_world, proxied, webhook, tmp_path):
    world, hang = solo_world, threading.Event()
    with Slack() as slack, Teams() as teams, GitHub() as github, GitLab() as gitlab, Webhook() as stuck:
        stuck.intercept = lambda _: None if hang.wait(120) else Reply(504)
        receivers = {"webhook": webhook, "slack": slack, "teams": teams, "github": github, "gitlab": gitlab}
        entries = [destination(kind, each, tmp_path, world.namespace) for kind, each in receivers.items()]
        entries.append(destination("webhook", stuck, tmp_path, name="stuck", url=f"{stuck.url}/secret-part-of-the-url"))
        operator = proxied(world, f"--config={config_file(tmp_path, *entries)}").operator
        ship(world, "1", V1, source=SOURCE)
        ship(world, "2", BROKEN, source=SOURCE | {"commit": "b" * 40})
        eventually(lambda: [each["destinations"] for each in world.status()["notifications"]] == [["stuck"]] * 2)
        assert (webhook.states(), len(slack.accepted), len(teams.accepted)) == (["Passed", "Failed"], 2, 2)
        assert [each.states(sha)[-1] for each in (github, gitlab) for sha in (SHA, "b" * 40)] == [
            *("success", "failure", "success", "failed")
        ]
        assert [each.refused for each in (webhook, slack, teams, github)] == [[]] * 4
        assert operator.metric("rolloutgate_notifications_pending", destination="stuck") == 2
        assert operator.metric("rolloutgate_notifications_total", destination="slack", result="delivered") == 2
        hang.set()
        eventually(lambda: not undelivered(world))
        assert stuck.states() == ["Passed", "Failed"]
        assert "secret-part" not in operator.log() + operator.scrape() + str(world.seen())


def test_changes_outlast_a_kill_and_a_new_destination_replays_nothing(solo_world, proxied, webhook, tmp_path):
    world, entry = solo_world, destination("webhook", webhook, tmp_path)
    webhook.intercept = down
    first = proxied(world, f"--config={config_file(tmp_path, entry, entry | {'name': 'old'})}").operator
    for name, image in (("1", V1), ("2", BROKEN), ("3", V2)):
        ship(world, name, image)
    refused = eventually(lambda: webhook.tried and webhook.tried[0].body)
    first.kill()
    webhook.intercept = up
    with Webhook() as added:
        config = config_file(tmp_path, entry, destination("webhook", added, tmp_path, name="added"))
        second = proxied(world, f"--config={config}").operator
        eventually(lambda: not undelivered(world))
        assert (webhook.states(), webhook.events("gate")[0], added.tried) == (
            ["Passed", "Failed", "Passed"],
            refused,
            [],
        )
    eventually(lambda: len(dropped(world)) == 3)
    assert second.metric("rolloutgate_notifications_dropped_total", destination="", reason="NotConfigured") == 3
    assert [second.metric("rolloutgate_releases_total", outcome=each) for each in ("Passed", "Failed")] == [2, 1]
    assert second.metric("rolloutgate_recoveries_total") == 1


def test_nothing_follows_a_delivery_until_the_status_records_it(solo_world, proxied, webhook, tmp_path):
    world = solo_world
    webhook.intercept = down
    rig = proxied(world, f"--config={config_file(tmp_path, destination('webhook', webhook, tmp_path))}")
    ship(world, "1", V1)
    ship(world, "2", BROKEN)
    with rig.proxy.refuse(500, "patch", "rolloutgates") as fault:
        webhook.intercept = up
        eventually(lambda: webhook.accepted, 60)
        fault.wait()
        time.sleep(3)
        rig.operator.kill()
    assert len(webhook.accepted) == 1
    rig.operator.start()
    eventually(lambda: not undelivered(world))
    assert [each["data"]["state"] for each in webhook.events("gate")] == ["Passed", "Passed", "Failed"]


def test_a_standby_whose_watch_is_behind_repeats_nothing_old(solo_world, proxied, webhook, tmp_path):
    world = solo_world
    flags = "--leader-elect", f"--config={config_file(tmp_path, destination('webhook', webhook, tmp_path, states=ALL))}"
    leader = proxied(world, *flags)
    eventually(lambda: leader.operator.metric("rolloutgate_leader") == 1, 60)
    standby = proxied(world, *flags)
    webhook.intercept = down
    ship(world, "1", V1)
    time.sleep(1)
    with standby.proxy.delay("rolloutgates"):
        webhook.intercept = up
        ship(world, "2", BROKEN)
        eventually(lambda: not undelivered(world), 60)
        leader.operator.stop_cleanly()
        eventually(lambda: standby.operator.metric("rolloutgate_leader") == 1, 60)
        time.sleep(2)
    ship(world, "3", V2)
    eventually(lambda: not undelivered(world))
    assert list(problems(world.seen(), webhook.events("gate"))) == []


def test_what_is_rejected_or_pushed_out_leaves_an_event_and_a_metric(solo_world, proxied, webhook, tmp_path):
    world = solo_world
    webhook.intercept = down
    operator = proxied(world, f"--config={config_file(tmp_path, destination('webhook', webhook, tmp_path))}").operator
    for number in range(limits.MAX_UNDELIVERED + 2):
        ship(world, str(number), V1)
    webhook.intercept = lambda post: Reply(400) if post.body["data"]["release"] == "2" else None
    eventually(lambda: not undelivered(world), 120)
    assert [each["data"]["release"] for each in webhook.events("gate")] == list(
        map(str, range(3, limits.MAX_UNDELIVERED + 2))
    )
    counts = [
        operator.metric("rolloutgate_notifications_dropped_total", reason=each) for each in ("PushedOut", "Rejected")
    ]
    assert counts == [2, 1]
    eventually(lambda: len(dropped(world)) == 3)
    assert any("It answered 400 Bad Request" in each for each in dropped(world))


def test_a_gate_that_is_deleted_with_its_failure_is_still_heard_of(solo_world, proxied, webhook, tmp_path):
    world = solo_world
    webhook.intercept = down
    operator = proxied(world, f"--config={config_file(tmp_path, destination('webhook', webhook, tmp_path))}").operator
    ship(world, "1", BROKEN)
    world.delete(resource(GATES, "RolloutGate", "gate"))
    world.delete(workload())
    ship(world, "2", V1)
    webhook.intercept = up
    eventually(lambda: operator.metric("rolloutgate_notifications_pending") == 0, 60)
    assert webhook.states() == ["Failed", "Passed"]
