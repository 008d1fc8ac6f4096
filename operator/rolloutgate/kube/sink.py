"""What a Feed delivers objects to."""

from collections.abc import Set
from typing import Protocol, runtime_checkable

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Kind
from rolloutgate.api.versions import Version

Name = tuple[str, str]


class Sink(Protocol):
    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        """`witnessed` is False in a first list, where no change was seen to happen."""

    def delete(self, kind: Kind, body: Json) -> None: ...

    def prune(self, kind: Kind, namespace: str | None, listed: Set[Name], version: Version | float) -> None:
        """Removes what a list at this resourceVersion did not hold, unless it is newer."""


@runtime_checkable
class Cache(Sink, Protocol):
    """A sink that keeps the newest copy of each object. After etcd is restored, that is the wrong one."""

    def highest_version(self, kind: Kind, namespace: str | None) -> Version: ...

    def forget_contradictions(self, kind: Kind, body: Json, listed_at: Version) -> None:
        """Forgets whatever contradicts this item of a list, unless it happened after the list was made."""


def name_of(body: Json) -> Name:
    meta = fields.mapping(body, "metadata")
    return fields.shared_text(meta, "namespace"), fields.text(meta, "name")


def uid_of(body: Json) -> str:
    return fields.text(fields.mapping(body, "metadata"), "uid")
