"""What tells one release of a workload from the next, for a gate that the operator has adopted it into."""

from rolloutgate.api import limits
from rolloutgate.api.adoption import VERSION_LABELS
from rolloutgate.api.spec import Expect, ExpectedContainer
from rolloutgate.judge.objects.images import parse_image
from rolloutgate.judge.objects.records import Record, Template

# The CRD's bounds.
_LONGEST_NAME, _LONGEST_IMAGE = 63, 512
_SHORT_DIGEST = len("sha256:") + 12


def expect_as_it_is(workload: Record) -> Expect:
    """Its images and version labels."""
    template, labels = workload.template or Template(), workload.meta.labels
    containers, init_containers = (
        tuple(
            ExpectedContainer(name, image)
            for name, image in images.items()
            if 0 < len(name) <= _LONGEST_NAME and 0 < len(image) <= _LONGEST_IMAGE and image.strip()
        )[: limits.MAX_EXPECTED_CONTAINERS]
        for images in (template.containers, template.init_containers)
    )
    return Expect(containers, init_containers, {key: labels[key] for key in VERSION_LABELS if labels.get(key)})


def release_names(expect: Expect | None) -> tuple[str, ...]:
    """What the workload calls its release: a version label or, with none, the tag of each container's image."""
    if expect is None:
        return ()
    if label := next((expect.labels[key] for key in VERSION_LABELS if key in expect.labels), None):
        return (label,)
    images = (parse_image(each.image) for each in expect.containers)
    return tuple((each.tag or each.digest[:_SHORT_DIGEST])[: limits.MAX_RELEASE_LENGTH] for each in images)


def has_same_version(one: Expect, other: Expect) -> bool:
    """Images count only for a workload with no version label."""
    return one.labels == other.labels and release_names(one) == release_names(other)
