"""The commands, on gates that a later version of the operator has written."""

from hack.cluster import eventually
from hack.objects import V1
from tests.integration.cli.releases import release, rewrite
from tests.integration.cli.running import run

WAIT = ("wait", "gate", "--timeout=90s")


def test_unknown_reasons_are_shown_as_written_and_survive_a_downgrade(solo_world, start_operator):
    world, operator = solo_world, start_operator(solo_world)
    release(world, "1", V1)
    world.until("Passed")
    operator.stop()

    def reword(status):
        for part in (status, *status["targets"], *status["history"]):
            part["reason"] = "Verified"

    rewrite(world, reword)
    for command in (WAIT, ("status",), ("explain", "gate"), ("history", "gate")):
        assert "Verified" in run(world, *command).stdout
    operator.start()
    eventually(lambda: world.status()["reason"] == "RolloutComplete", 90)
    assert world.status()["attempt"]["number"] == 1
    assert [each["reason"] for each in world.status()["history"]] == ["Verified"]
