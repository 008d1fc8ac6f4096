"""Finding kubeconfig files, and merging them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rolloutgate.kube.kubeconfig.blocking import in_thread
from rolloutgate.kube.kubeconfig.documents import parse

_MOST_MIB = 32


class Entry(NamedTuple):
    """A context, cluster or user as written, and the file that defines it."""

    body: object
    file: Path


@dataclass
class Merged:
    """Several kubeconfigs as one. Entries are checked only once they are chosen."""

    current_context: str = ""
    contexts: dict[str, Entry] = field(default_factory=dict)
    clusters: dict[str, Entry] = field(default_factory=dict)
    users: dict[str, Entry] = field(default_factory=dict)


class Files:
    """The kubeconfigs that --kubeconfig names, or else $KUBECONFIG, or else ~/.kube/config."""

    def __init__(self, given: str | None) -> None:
        self.name = given or os.environ.get("KUBECONFIG") or "~/.kube/config"
        names = [given] if given and os.path.exists(given) else self.name.split(os.pathsep)
        self._paths = list(dict.fromkeys(Path(os.path.expanduser(name)).absolute() for name in names if name))
        self._pipes: dict[Path, bytes] = {}

    async def read(self) -> Merged | None:
        """None if none of them exists. Raises OSError or ValueError."""
        contents = [(path, content) for path in self._paths if (content := await self._content(path)) is not None]
        return merge(contents) if contents else None

    async def _content(self, path: Path) -> bytes | None:
        try:
            # A pipe gives its content only once.
            if path not in self._pipes and not path.is_file():
                path.stat()
                self._pipes[path] = await in_thread(lambda: _read(path))
            return self._pipes[path] if path in self._pipes else _read(path)
        except FileNotFoundError:
            return None


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(_MOST_MIB * 2**20 + 1)
    if len(content) > _MOST_MIB * 2**20:
        raise ValueError(f"{path} is larger than {_MOST_MIB} MiB")
    return content


def merge(contents: Iterable[tuple[Path, bytes]]) -> Merged:
    """The first file to set current-context wins. So does the first to define a name, with its whole entry."""
    merged, contents = Merged(), list(contents)
    for path, content in contents:
        try:
            _add(merged, parse(content), path)
        except ValueError as error:
            raise ValueError(f"in {path}, {error}" if len(contents) > 1 else str(error)) from None
    return merged


def _add(merged: Merged, document: object, path: Path) -> None:
    if document is None:
        return
    if not isinstance(document, dict):
        raise ValueError("it is not a kubeconfig")
    merged.current_context = merged.current_context or _name(document.get("current-context"), "current-context")
    for kind, entries in (("context", merged.contexts), ("cluster", merged.clusters), ("user", merged.users)):
        items = document.get(f"{kind}s") or []
        if not isinstance(items, list) or not all(isinstance(item, dict | None) for item in items):
            raise ValueError(f"{kind}s is not a list of named entries")
        for item in filter(None, items):
            entries.setdefault(_name(item.get("name"), f"a {kind}'s name"), Entry(item.get(kind), path))


def _name(value: object, what: str) -> str:
    if isinstance(value, list | dict):
        raise ValueError(f"{what} is not text")
    return "" if value is None else str(value)
