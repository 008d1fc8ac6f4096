"""Reads kubectl's ways to select: `deploy -l app=x`, `deploy,sts -l app=x`, `deploy --all`, `rgate --all`."""

from collections.abc import Sequence
from typing import NamedTuple

from rolloutgate.api import kinds
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Target
from rolloutgate.api.text import clip
from rolloutgate.kube.client import Client
from rolloutgate.releases import names
from rolloutgate.releases.errors import ReleaseError

ONE_WAY = "say what to wait for in one way: by name, with -l or --all, or with -f"
_EXAMPLE = "such as deploy or deploy,sts"


class KindSelection(NamedTuple):
    """The objects of some kinds that have some labels."""

    # As typed.
    kinds: Sequence[str]
    # Empty for --all.
    selector: Selector


def read_selection(words: Sequence[str], labels: str | None) -> KindSelection | None:
    """`words` are the arguments beside -l or --all. None if gates are meant."""
    if len(words) > 1 or any("/" in word for word in words):
        raise ReleaseError(f"{ONE_WAY}. -l and --all take no name, only kinds, {_EXAMPLE}")
    spellings = words[0].split(",") if words else []
    if not all(map(names.is_word, spellings)):
        raise ReleaseError(f"{clip(repr(words[0]), 100)} is not a list of kinds, {_EXAMPLE}")
    if "all" in spellings:
        raise ReleaseError(f"all is not a kind. Name the kinds to wait for, {_EXAMPLE}")
    gates = [kinds.GATES.is_spelled(each) for each in spellings]
    if all(gates):
        return None
    if any(gates):
        raise ReleaseError("select either gates or objects, not both")
    return KindSelection(spellings, names.label_selector(labels))


async def targets_of(client: Client, selection: KindSelection, flags: str) -> list[Target]:
    """Each is optional, so a gate of these passes when nothing matches, unless a SelectionGuard watches over it."""
    try:
        found = [await names.kind_named(client, word, flags) for word in dict.fromkeys(selection.kinds)]
    except names.UnknownKindError as error:
        raise ReleaseError(f"{error}. If that is a gate, {ONE_WAY}") from None
    return [
        Target(kind=kind.name, api_version=kind.api_version, selector=selection.selector, min_matches=0)
        for kind in dict.fromkeys(found)
    ]
