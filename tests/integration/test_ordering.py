"""A gate that targets a gate, as in docs/gitops/ordering.md."""

from hack.objects import GATES, V1, V2, expect, target, workload


def backend(world, name, image):
    world.gate(target(name="api", expect=expect(image)), name="backend", release=name)
    world.apply(workload(name="api", image=image))


def frontend(world, needs, **spec):
    other = target("RolloutGate", "backend", apiVersion=GATES, expect={"release": needs})
    world.gate(other, name="frontend", afterPass="Hold", **spec)


def test_the_other_gates_previous_release_passes_nothing_and_fails_nothing(world):
    backend(world, "1", V1)
    frontend(world, "1")
    world.until("Passed", name="frontend")

    frontend(world, "2")
    world.until("Progressing", "AwaitingRelease", says="its release should be 2, but is 1", name="frontend")
    backend(world, "2", V2 + "-crash")
    world.until("Failed", "TargetFailed", says="with code 3", name="frontend")
    world.never("Passed", "frontend")

    frontend(world, "3")
    world.until("Progressing", "AwaitingRelease", name="frontend")
    world.holds("Progressing", 4, "frontend")
    backend(world, "3", V2 + "-slow2")
    passed = world.until("Passed", name="frontend")
    assert world.until("Passed", name="backend").at <= passed.at
    world.never("Failed", "frontend")

    backend(world, "4", V1)
    world.until("Progressing", "ReleaseChanged", name="frontend")


def test_a_gate_that_gave_up_waiting_still_passes(world):
    frontend(world, "1", progressDeadlineSeconds=1)
    world.until("Failed", "ProgressDeadlineExceeded", name="frontend")
    backend(world, "1", V1)
    world.until("Passed", name="frontend")


def test_only_a_gate_has_a_release_to_expect(world):
    world.gate(target(expect={"release": "2"}))
    world.until("Failed", "InvalidSpec", says="expect.release applies only to a RolloutGate")
