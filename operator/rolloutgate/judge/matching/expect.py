"""Whether an object is the release that the gate expects."""

from collections.abc import Mapping

from rolloutgate.api.gate import shorten
from rolloutgate.api.spec import Expect
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.images import meets
from rolloutgate.judge.objects.records import PlainRecord, Record, Template


def mismatch(
    expect: Expect | None, labels: Mapping[str, str], annotations: Mapping[str, str], template: Template | None
) -> str | None:
    """The first difference, as a sentence. It gives images, but never a label's or annotation's actual value."""
    if not expect:
        return None
    if template is None and expect.about_pods:
        return "expect names containers or pod metadata, but it has no pod template. Expect a label or an annotation"
    template = template or Template()
    for noun, wanted, present in (
        ("container", expect.containers, template.containers),
        ("init container", expect.init_containers, template.init_containers),
    ):
        for container in wanted:
            name, image = clip(container.name), clip(container.image)
            if container.name not in present:
                return f"expect names {noun} {name} with image {image}, but {_containers(template)}"
            if not meets(present[container.name], container.image, ignore_registry=expect.ignore_registry):
                return f"{noun} {name} should have image {image}, but has {clip(present[container.name])}"
    for noun, values, actual in (
        ("label", expect.labels, labels),
        ("annotation", expect.annotations, annotations),
        ("pod label", expect.pod_labels, template.labels),
        ("pod annotation", expect.pod_annotations, template.annotations),
    ):
        for key, value in sorted(values.items()):
            if actual.get(key) != shorten(value):
                found = "has another value" if key in actual else "is not set"
                return f'{noun} {clip(key)} should be "{clip(value, 128)}", but {found}'
    return None


def other_release(expect: Expect, gate: Record) -> str | None:
    """The difference, if a gate that is the target of another is not at the release that the other expects."""
    present = gate.release if isinstance(gate, PlainRecord) else ""
    if present == expect.release:
        return None
    return f"its release should be {clip(expect.release)}, but is {clip(present) or 'not set'}"


def _containers(template: Template) -> str:
    names = [*template.containers, *(f"{name} (init)" for name in template.init_containers)]
    return f"there is no such container. It has: {clip(', '.join(names), 200) or 'none'}"
