"""Every command on a release that is ready and fails its check, against a real Prometheus."""

import json
import re
import shlex

import rolloutgate
from hack.cluster import eventually
from hack.objects import V1, V2
from hack.prometheus import Prometheus
from hack.traffic import config_flag
from tests.integration.cli.releases import images, release
from tests.integration.cli.running import run, run_json


def error_ratio(value):
    """It needs no scraping."""
    query = f'# errors\nsum(absent_total{{pod=~"$(pods)"}})\n\tor vector({value})'
    thresholds = {"periodSeconds": 1, "successThreshold": 1, "failureThreshold": 2}
    return [{"name": "errors", "prometheus": {"query": query, "max": 0.01}, **thresholds}]


def test_a_failed_check_is_shown_explained_and_undone(solo_world, start_operator, tmp_path):
    world, breach = solo_world, "0.2 is above the maximum of 0.01"
    with Prometheus() as prometheus:
        operator = start_operator(world, config_flag(tmp_path, prometheus.url))
        release(world, "1", V1, checks=error_ratio(0))
        world.until("Passed")
        web = release(world, "2", V2, checks=error_ratio(0.2))
        log = run(world, "wait", "gate", "--release=2", "--timeout=90s", code=1).stdout
        assert len(re.findall(r"^\[.*Check errors .*0\.2\b.* 0\.01", log, re.MULTILINE)) == 2

        output = run(world, "explain", "gate", env={"COLUMNS": "30"}).stdout
        query = re.search(r"as sent to source default at \S+Z:\n(.*?)\n\n", output, re.DOTALL)[1]
        assert query == world.status()["checks"][0]["query"]
        assert prometheus.values(query) == [0.2]
        assert V2 in output
        assert "rolloutgate undo gate" in output
        selector = shlex.split(re.search(r"Logs of the new pods: kubectl logs -l (.*)", output)[1])[0]
        selected = world.items("v1", "Pod", labelSelector=selector)
        assert {pod["spec"]["containers"][0]["image"] for pod in selected} == {V2}

        (file := tmp_path / "checks.json").write_text(json.dumps(error_ratio(0.2)))
        flags = "--stable=0", "--checks", file, "--prometheus-url", prometheus.url, "--timeout=90s"
        (explanation,) = run_json(world, "wait", "deploy/web", *flags, code=1)["explanations"]
        assert explanation["checks"][0]["query"] == query
        assert "rolloutgate history deployment/web" in explanation["notes"][0]

    assert breach in run(world, "status").stdout
    assert breach in run(world, "history", "gate").stdout
    attempts = run_json(world, "history", "gate")["attempts"]
    assert [check["lastValue"] for each in attempts for check in each.get("checks", [])] == ["0", "0.2"]
    result = rolloutgate.wait_for_gate("gate", namespace=world.namespace, kubeconfig=world.cluster.kubeconfig)
    assert [(each.value, each.good) for each in result.checks[0].samples] == [("0.2", False)] * 2

    assert breach in run(world, "undo", "gate", "--yes").stdout
    assert images(world, web) == [V1]
    eventually(lambda: world.status()["targets"][0]["reason"] == "ReleaseChanged", 60, world.timeline)
    undone = run_json(world, "explain", "gate")
    (note,) = undone["notes"]
    assert (undone["reason"], "rolled back" in note, undone["checks"][0]["nextSteps"]) == ("CheckFailed", True, [])

    # With no operator, explain judges the targets itself. It has no samples, so it gives no verdict on the checks.
    operator.stop_cleanly()
    release(world, "3", V1, checks=error_ratio(0))
    unjudged = run_json(world, "explain", "gate")
    assert (unjudged["state"], "checks" in unjudged) == ("Unjudged", False)
    assert "Its checks were not run" in unjudged["notes"][0]
