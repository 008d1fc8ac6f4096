import json
import subprocess

from hack.cluster import eventually
from hack.objects import V1
from tests.integration.cli.releases import gate_object, release
from tests.integration.cli.running import TERMINAL, run, run_json


def test_worst_first(world, solo_world):
    labelled = {"metadata": {"labels": {"suite": world.namespace}}}
    assert "No gates in namespace" in run(world, "status").stderr
    release(world, "[red]1\x1b[2J", V1, gate="a-good", app="good", **labelled)
    release(world, "1", V1 + "-unready", gate="b-slow", app="slow")
    release(world, "1", "localhost/App:1", gate="c-bad", app="bad", **labelled)
    solo_world.gate(name="d-ignored", **labelled)
    for name, state in (("a-good", "Passed"), ("b-slow", "Progressing"), ("c-bad", "Failed")):
        world.until(state, name=name)
    output = run(world, "status").stdout
    rows = [line.split()[:2] for line in output.splitlines() if not line.startswith("    ")]
    assert rows[1:] == [
        ["c-bad", "Failed"],
        ["Deployment/bad", "Failed"],
        ["b-slow", "Progressing"],
        ["Deployment/slow", "Progressing"],
        ["a-good", "Passed"],
        ["Deployment/good", "Passed"],
    ]
    assert "invalid image name" in output
    assert r"[red]1\x1b[2J" in output
    everywhere = run_json(world, "status", "-A", "-l", f"suite={world.namespace}")
    assert [(each["name"], each["state"]) for each in everywhere] == [
        ("c-bad", "Failed"),
        ("d-ignored", "Unjudged"),
        ("a-good", "Passed"),
    ]
    assert run_json(world, "status", "a-good")[0]["targets"][0]["available"] == 1
    assert "no gate named absent" in run(world, "status", "absent", code=2).stderr


def test_old_pods_are_not_taken_for_the_failed_releases(world):
    release(world, "1", V1)
    world.until("Passed")
    assert "old pods" not in run(world, "status").stdout
    release(world, "2", "localhost/App:2")
    world.until("Failed")
    *_, row, _, note = run(world, "status").stdout.splitlines()
    assert row.split() == ["Deployment/web", "Failed", "InvalidImage", "1/1"]
    assert note.strip() == "READY includes old pods: 1 remains from an earlier revision"
    assert "AVAILABLE includes old pods" in run(world, "wait", "gate", "--timeout=90s", code=1, env=TERMINAL).stdout


def test_watch(world, tmp_path):
    release(world, "1", V1)
    paths = {form: tmp_path / form for form in ("text", "json", "terminal")}
    watchers = []
    try:
        for form, path in paths.items():
            with path.open("w") as output:
                command = ["rolloutgate", "status", "-w", "-n", world.namespace, *(["-o", "json"] * (form == "json"))]
                env = {**world.cluster.env(), **(TERMINAL if form == "terminal" else {})}
                watchers.append(subprocess.Popen(command, stdout=output, env=env))
        eventually(lambda: all("Passed" in path.read_text() for path in paths.values()), 90)
        world.delete(gate_object())
        eventually(lambda: all("Deleted" in paths[form].read_text() for form in ("text", "json")))
    finally:
        for watcher in watchers:
            watcher.terminate()
            watcher.wait()
    assert "RELEASE" in paths["terminal"].read_text()
    assert "gate 1: Passed" in paths["text"].read_text()
    assert [json.loads(line)["state"] for line in paths["json"].read_text().splitlines()][-2:] == ["Passed", "Deleted"]
