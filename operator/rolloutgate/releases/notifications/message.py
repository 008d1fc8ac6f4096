"""A change of state on its way to a destination."""

from typing import NamedTuple

from rolloutgate.api.status import StateChange


class Notice(NamedTuple):
    """A change, with the gate that it is about."""

    # The configuration's `clusterName`, which may be empty.
    cluster: str
    namespace: str
    gate: str
    change: StateChange


class Request(NamedTuple):
    """A POST, before it is signed and given its credentials."""

    body: object
    headers: dict[str, str]
    # Follows the destination's URL, and is already encoded.
    path: str = ""
