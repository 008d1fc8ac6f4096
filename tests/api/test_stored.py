"""Gates as releases have stored them must open whole in every later one. Add files to stored/, and never edit one."""

from pathlib import Path

import pytest
import yaml

from rolloutgate.api.gate import read_gate
from rolloutgate.api.spec import Spec
from tests.judge.objects import deployment, expect, job, target
from tests.judge.replicas import crashing, ready
from tests.judge.scene import Scene, as_json
from tests.judge.schema import check_status

STORED = sorted((Path(__file__).parent / "stored").iterdir())


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_gate_is_trusted_and_loses_nothing(path):
    body = yaml.safe_load(path.read_text())
    gate = read_gate(body)
    assert isinstance(gate.spec, Spec)
    assert as_json(gate.spec) == body["spec"]
    assert as_json(gate.status) == body["status"]
    check_status(body["status"])


def test_a_gate_with_no_checks_writes_the_status_that_0_1_wrote_and_only_adds_fields():
    body = yaml.safe_load((Path(__file__).parent / "stored/0.1-passed.yaml").read_text())
    spec = dict(body["spec"])
    scene = Scene(deployment(ready(), ready()) + job(ended="Complete"), *spec.pop("targets"), **spec)
    status = scene.body["status"]
    del status["releases"]
    for row in status["targets"]:
        del row["lastPassedFingerprint"]
        for name in ("lastPassedExpect", "releaseFingerprint", "releaseHash"):
            row.pop(name, None)
    assert status == body["status"]


def test_an_upgrade_begins_no_attempt_counts_no_release_and_knows_the_way_back():
    body = yaml.safe_load((Path(__file__).parent / "stored/0.1-passed.yaml").read_text())
    spec, finished = dict(body["spec"]), job(ended="Complete")
    scene = Scene(deployment(ready(), ready()) + finished, *spec.pop("targets"), **spec)
    scene.body["status"] = body["status"]
    scene.judge()
    status = scene.body["status"]
    assert [status.get(key) for key in ("attempt", "history", "checksum", "releases")] == [
        body["status"].get(key) for key in ("attempt", "history", "checksum", "releases")
    ]
    scene.edit(target(expect=expect(3)), release="3")
    scene.see(deployment(crashing(3), revision=3))
    assert (scene.see(deployment(ready()), at=100), scene.status.rolled_back) == ("Failed/CrashLoop", True)
