"""No operator for a long time. This is the slowest test, and its file sorts first so that it starts first."""

from hack.cluster import eventually
from hack.objects import workload
from tests.faults.releases import HELD, first_release, image, let_go, release, sleep_until, told


def test_a_long_absence_gives_the_cluster_time_to_catch_up(rig):
    """As when a whole cluster is switched on again: the operator starts before the pods that it waits for."""
    world, _, operator = rig
    release(world, "late", "1", HELD, progressDeadlineSeconds=10)
    release(world, "stuck", "1-unready", progressDeadlineSeconds=10)
    for name in ("late", "stuck"):
        eventually(lambda name=name: world.now(name).status.get("targets", [{}])[0].get("marks", {}).get("updated"), 60)
    operator.kill()
    sleep_until(max(world.status(name)["attempt"]["lastProgressTime"] for name in ("late", "stuck")), 10 + 31)
    operator.start()
    world.holds("Progressing", 2, "late")
    let_go(world)
    world.until("Passed", name="late")
    world.until("Failed", "ProgressDeadlineExceeded", name="stuck")
    told(world, "late", "1 Passed")
    told(world, "stuck", "1-unready Failed")


def test_only_a_stored_clock_that_ran_out_long_ago_puts_off_a_failure(rig):
    """With no grace period, the first status that names the cause is the failure."""
    world, _, operator = rig
    first_release(world, "edited")
    world.gate(name="unpinned", failureGraceSeconds=0)
    world.apply(workload())
    world.until("Passed", name="unpinned")
    operator.kill()
    for name in ("new", "edited"):
        release(world, name, "2-absent", failureGraceSeconds=0)
    world.apply(workload(image=image("2-absent")))

    def failing():
        return sum("Pull" in str(pod["status"]) for pod in world.pods())

    eventually(lambda: failing() == 3, 60, "the pods cannot pull their image")
    operator.start()
    for name in ("new", "edited", "unpinned"):
        world.until("Failed", "ImagePull", name=name)
        assert not [each for each in world.seen(name) if (each.state, each.reason) == ("Progressing", "ImagePull")]
