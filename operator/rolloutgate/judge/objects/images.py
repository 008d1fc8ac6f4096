"""Container image references, compared as a container runtime would resolve them."""

from functools import lru_cache
from typing import NamedTuple

_HUB = "docker.io"


class Image(NamedTuple):
    """An image reference, in its parts."""

    registry: str
    repository: str
    tag: str
    digest: str


@lru_cache(maxsize=4096)
def parse_image(reference: str) -> Image:
    rest, _, digest = reference.strip().partition("@")
    name, colon, tag = rest.rpartition(":")
    if not colon or "/" in tag:
        name, tag = rest, "" if digest else "latest"
    registry, slash, repository = name.partition("/")
    if not slash or not ("." in registry or ":" in registry or registry == "localhost"):
        registry, repository = _HUB, name
    if registry.lower() in (_HUB, "index.docker.io"):
        registry, repository = _HUB, repository if "/" in repository else f"library/{repository}"
    return Image(registry.lower(), repository, tag, digest)


def meets(actual: str, expected: str, *, ignore_registry: bool = False) -> bool:
    have, want = parse_image(actual), parse_image(expected)
    if want.digest:
        return have.digest == want.digest
    if have.tag != want.tag:
        return False
    if not ignore_registry:
        return (have.registry, have.repository) == (want.registry, want.repository)
    # A mirror may add a path of its own in front, and may drop Docker Hub's `library/`.
    return f"/{have.repository}".endswith(f"/{want.repository.removeprefix('library/')}")


def plainly_differ(one: str, other: str) -> bool:
    """True only if no mirror, and no webhook that pins digests, could have made one from the other."""
    if one == other or not one or not other or one.startswith("sha256:") or other.startswith("sha256:"):
        return False
    a, b = parse_image(one), parse_image(other)
    if a.digest and b.digest:
        return a.digest != b.digest
    return a.repository.rpartition("/")[2] != b.repository.rpartition("/")[2] or bool(
        a.tag and b.tag and a.tag != b.tag
    )
