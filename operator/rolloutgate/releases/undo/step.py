"""One workload's part of an undo."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Key
from rolloutgate.api.text import clip
from rolloutgate.judge.objects.records import Template
from rolloutgate.releases.revisions import Revision, RevisionHistory


class Obstacle(str):
    """A warning that takes a person to weigh, so that `wait --undo-on-failure` does not go ahead."""


class Difference(NamedTuple):
    """One field of the pod template that an undo changes. None is a field that is not set."""

    # Such as `spec.containers.app.image`.
    path: str
    present: object
    restored: object


class UndoStep(NamedTuple):
    """A workload, and the revision that it returns to."""

    title: str
    # The workload as it was read, with all its revisions.
    lineage: RevisionHistory
    to: Revision
    # The workload's own annotations that change too. None removes one.
    annotations: dict[str, str | None]
    # When a gate last passed that revision, if known.
    passed_at: datetime | None = None

    @property
    def key(self) -> Key:
        return self.lineage.workload.meta.key

    @property
    def current(self) -> Revision | None:
        return next(filter(self.lineage.is_current, reversed(self.lineage.revisions)), None)

    @property
    def present_template(self) -> Json:
        return fields.mapping(self.lineage.body, "spec", "template")

    @property
    def present_images(self) -> dict[str, str]:
        template = self.lineage.workload.template or Template()
        return {**template.containers, **template.init_containers}

    @property
    def differences(self) -> list[Difference]:
        return list(_differences(self.present_template, self.to.template, ""))


def listed(words: Iterable[str], separator: str = ", ") -> str:
    """Each once, in a bounded part of a message."""
    return clip(separator.join(dict.fromkeys(words)), 600)


def by_name(items: object) -> dict[str, Any]:
    """A list whose items each have a name of their own, such as containers or `env`. Empty for anything else."""
    if not isinstance(items, list):
        return {}
    named = {fields.text(each, "name"): each for each in items if isinstance(each, dict)}
    return named if len(named) == len(items) and "" not in named else {}


def _differences(present: object, restored: object, path: str) -> Iterator[Difference]:
    if by_name(present) and by_name(restored):
        present, restored = by_name(present), by_name(restored)
    if isinstance(present, dict) and isinstance(restored, dict):
        for name in sorted({*present, *restored}):
            yield from _differences(present.get(name), restored.get(name), f"{path}.{name}".lstrip("."))
    elif present != restored:
        yield Difference(path, present, restored)
