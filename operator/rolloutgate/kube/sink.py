"""What a Feed delivers objects to."""

from collections.abc import Set
from typing import Protocol, runtime_checkable

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Kind
from rolloutgate.api.versions import Version

# An object's namespace and name. The namespace is empty for a cluster-scoped one.
Name = tuple[str, str]


class Sink(Protocol):
    """Takes the objects of a list and the events of a watch."""

    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        """Adds or updates an object. `witnessed` is False in a feed's first list, which reports no change."""

    def delete(self, kind: Kind, body: Json) -> None:
        """Takes a DELETED event, whose body is the object's last state."""

    def prune(self, kind: Kind, namespace: str | None, listed: Set[Name], version: Version | float) -> None:
        """Removes what a list at this resourceVersion did not hold, unless it is newer."""


@runtime_checkable
class VersionedSink(Sink, Protocol):
    """A sink that keeps the copy with the highest resourceVersion, and so must be corrected after a restore of etcd."""

    def highest_version(self, kind: Kind, namespace: str | None) -> Version:
        """The highest resourceVersion that it holds, or zero."""

    def forget_contradictions(self, kind: Kind, body: Json, listed_at: Version) -> None:
        """Drops a tombstone or a higher version that would keep out this item of a list, unless the list is older."""


def name_of(body: Json) -> Name:
    meta = fields.mapping(body, "metadata")
    return fields.shared_text(meta, "namespace"), fields.text(meta, "name")


def uid_of(body: Json) -> str:
    return fields.text(fields.mapping(body, "metadata"), "uid")
