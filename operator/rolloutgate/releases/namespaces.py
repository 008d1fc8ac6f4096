"""Checks the name of a namespace before it becomes part of a request's path or of a gate."""

import re

from rolloutgate.releases.errors import ReleaseError

NAMESPACE = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")


class InvalidNamespaceError(ReleaseError):
    """A name that no namespace can have."""


def valid_namespace(name: str) -> str:
    """Returns `name`, or raises InvalidNamespaceError. Empty means unset, as in kubectl."""
    if name and not NAMESPACE.fullmatch(name):
        raise InvalidNamespaceError(f"{name!r} is not a namespace: use up to 63 lower-case letters, digits and '-'.")
    return name
