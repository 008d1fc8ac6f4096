"""The script and the pipelines in docs/ci.md, as they are printed there."""

import json
import re

import yaml

from hack.objects import GATES, V1, resource, workload
from hack.tools import ROOT
from tests.integration.cli.releases import BROKEN, QUICK, images
from tests.integration.cli.running import run, run_json

PAGE = (ROOT / "docs/ci.md").read_text()
SCRIPT = re.search(r"```sh\n(#!/bin/sh.*?)```", PAGE, re.DOTALL)[1]
GITHUB, GITLAB = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
ON_GITHUB = (
    "GITHUB_REPOSITORY=acme/shop GITHUB_SHA=$1 GITHUB_STEP_SUMMARY=rollout.md\n"
    + GITHUB["jobs"]["release"]["steps"][-1]["run"]
)
ON_GITLAB = "CI_PROJECT_PATH=acme/shop CI_COMMIT_SHA=$1\n" + GITLAB["release"]["script"][0]


def test_a_failed_release_is_carried_through_to_a_healthy_gate(world, tmp_path):
    (tmp_path / "manifests").mkdir()
    (tmp_path / "release.sh").write_text(SCRIPT.replace("-n shop", f"-n {world.namespace}"))

    def push(job, digit, image, code):
        (tmp_path / "rollout.md").unlink(missing_ok=True)
        manifests = [workload(image=image), resource(GATES, "RolloutGate", "shop", spec=QUICK)]
        (tmp_path / "manifests/all.json").write_text(json.dumps(manifests))
        done = world.cluster.run("sh", "-ec", f'cd "$0"\n{job}', tmp_path, digit * 40)
        assert done.returncode == code, done.stderr
        return (tmp_path / "rollout.md").read_text()

    assert push(ON_GITHUB, "1", V1, 0).startswith("## ✅ Rollout: Passed")
    report = push(ON_GITLAB, "2", BROKEN, 1)
    assert report.startswith("## ❌ Rollout: Failed")
    assert ("InvalidImage" in report, "Undone, and healthy again" in report) == (True, True)
    assert (images(world, workload()), world.status("shop")["rolledBack"]) == ([V1], True)
    assert "was rolled back" in run(world, "explain", "shop", "-o", "markdown").stdout
    push(ON_GITHUB, "3", V1, 0)
    assert world.status("shop")["readyRelease"] == "3" * 12

    assert "3 releases: 2 passed, 1 failed. Change failure rate: 33%" in run(world, "history", "--since=7d").stdout
    record = run_json(world, "history", "-A", "--since=7d")
    own = [each for each in record["attempts"] if each["namespace"] == world.namespace]
    assert [(each["countsAs"], each["rolledBack"]) for each in own] == [
        ("Passed", False),
        ("Failed", True),
        ("Passed", False),
    ]
    assert own[1]["recoverySeconds"] is not None
