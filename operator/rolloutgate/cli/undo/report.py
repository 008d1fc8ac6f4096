"""What `undo` prints."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from rolloutgate.cli import layout, terminal
from rolloutgate.releases.undo.planner import UndoPlan
from rolloutgate.releases.undo.step import UndoStep, listed


def print_plan(plan: UndoPlan, *, stderr: bool) -> None:
    lines = [terminal.text(plan.cause)] if plan.cause else []
    lines += (line for step in plan.steps for line in step_lines(step))
    layout.print_lines([*lines, *map(terminal.text, plan.unchanged)], stderr=stderr)
    for warning in plan.warnings:
        terminal.warn(warning)


def print_plan_of_wait(plan: UndoPlan, *, stderr: bool) -> None:
    """A wait has named the cause already, and gives any obstacle as its reason for stopping."""
    if not plan.obstacles:
        terminal.say(stderr=stderr)
        terminal.say("Undoing the release.", stderr=stderr)
        print_plan(plan._replace(cause=""), stderr=stderr)


def print_outcome(plan: UndoPlan, done: Sequence[UndoStep], *, dry_run: bool) -> None:
    for step in done:
        terminal.say(f"{step.title} is returning to revision {step.to.number}.")
    if not plan.steps:
        terminal.say("There is nothing to undo.")
    elif not done:
        terminal.say("This was a dry run: nothing was changed." if dry_run else "The undo was not completed.")
    elif len(done) < len(plan.steps):
        terminal.say(f"Not undone: {', '.join(step.title for step in plan.steps[len(done) :])}.")
    elif plan.follow:
        terminal.say(f"To follow it: {plan.follow}")


def print_json(plan: UndoPlan, done: Sequence[UndoStep], *, dry_run: bool) -> None:
    terminal.print_json({"dryRun": dry_run, **as_json(plan, done)})


def as_json(plan: UndoPlan, done: Sequence[UndoStep]) -> dict[str, object]:
    changes = [
        {
            "kind": step.key.kind.name,
            "namespace": step.key.namespace,
            "name": step.key.name,
            "from": {"number": step.current and step.current.number, "images": step.present_images},
            "to": {"number": step.to.number, "hash": step.to.hash, "images": step.to.images},
            "done": index < len(done),
        }
        for index, step in enumerate(plan.steps)
    ]
    document = {"changes": changes, "unchanged": plan.unchanged, "warnings": list(map(str, plan.warnings))}
    return {**document, **({"cause": plan.cause} if plan.cause else {})}


def step_lines(step: UndoStep) -> Iterator[Text]:
    origin = f"revision {step.current.number}" if step.current else "its present template"
    yield terminal.text(f"{step.title}: {origin} -> revision {step.to.number} ({step.to.hash})", "bold")
    before, after = step.present_images, step.to.images
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield terminal.text(f"  {name}: {before.get(name, 'absent')} -> {after.get(name, 'removed')}")
    # Only the names of fields: their values may be secrets.
    if others := [each.path for each in step.differences if not each.path.endswith(".image")]:
        yield terminal.text(f"  in the pod template: {listed(others)}")
    if step.annotations:
        yield terminal.text(f"  annotations: {listed(step.annotations)}")
