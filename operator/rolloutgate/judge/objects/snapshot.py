"""All that the judge may know of a cluster: trimmed objects, indexed so that no verdict scans them."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from rolloutgate.api.kinds import BUILT_IN, Key, Kind, Resource
from rolloutgate.api.selectors import Selector
from rolloutgate.judge.objects.records import Record


class Access(Enum):
    """Whether the objects of a kind are known."""

    READABLE = auto()
    # Not known yet, or not for a moment. No verdict can be given.
    LOADING = auto()
    FORBIDDEN = auto()
    NOT_INSTALLED = auto()
    # Reads have been failing for a while.
    FAILING = auto()


class Availability(NamedTuple):
    """Whether a kind can be read in a namespace, and why not."""

    access: Access
    resource: Resource | None = None
    # For FAILING, the error. For NOT_INSTALLED, the apiVersion and kind that were probably meant, if any.
    detail: str = ""
    meant: Kind | None = None


class Evaluation(NamedTuple):
    """What an expression gave for one object: a value, or else why there is none."""

    value: bool | None
    error: str = ""


class DeletedJob(NamedTuple):
    """A finished Job as it was when it was deleted, and the generation that the gate had then."""

    record: Record
    gate_generation: int


class Evidence(Struct, kw_only=True):
    """What was gathered for one gate alone, beside the shared snapshot: CEL results and deleted Jobs."""

    # By expression: why it does not compile.
    compile_errors: dict[str, str] = {}
    # By object and expression.
    evaluations: dict[tuple[Key, str], Evaluation] = {}
    # Finished Jobs that were deleted before a status recorded them. One goes as soon as another Job takes its name.
    departed: dict[Key, DeletedJob] = {}


class Snapshot:
    """A complete set of objects, such as a saved one. The live store extends it with what it cannot read."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._objects: dict[Kind, dict[str, dict[str, Record]]] = {}
        self._children: dict[str, dict[Key, Record]] = {}
        # By kind and namespace, then label key and value. A key is indexed once a selector has asked for it.
        self._labelled: dict[tuple[Kind, str], dict[str, dict[str, set[str]]]] = {}
        for record in records:
            self.add(record)

    def availability(self, kind: Kind, namespace: str) -> Availability:
        if kind in BUILT_IN:
            return Availability(Access.READABLE, BUILT_IN[kind])
        return Availability(Access.READABLE, Resource(kind, kind.name.lower(), "" not in self._objects.get(kind, ())))

    def get(self, key: Key) -> Record | None:
        return self._named(key.kind, key.namespace).get(key.name)

    def has_any(self, kind: Kind) -> bool:
        return bool(self._objects.get(kind))

    def all(self, kind: Kind, namespace: str | None = None) -> list[Record]:
        if namespace is not None:
            return list(self._named(kind, namespace).values())
        return [record for named in self._objects.get(kind, {}).values() for record in named.values()]

    def children(self, parent: str) -> Collection[Record]:
        """The objects that a UID owns, and the Events about it."""
        found = self._children.get(parent)
        return found.values() if found else ()

    def select(self, kind: Kind, namespace: str, selector: Selector) -> list[Record]:
        """The matches, by name."""
        named = self._named(kind, namespace)
        names: Collection[str] = named
        for requirement in selector.requirements() if named else ():
            if requirement.operator == "In":
                index = self._label_index(kind, namespace, requirement.key)
                sets = [index.get(value, set()) for value in requirement.values]
                if sum(map(len, sets)) < len(names):
                    names = set().union(*sets)
        return [named[name] for name in sorted(names) if selector.matches(named[name].meta.labels)]

    def add(self, record: Record) -> None:
        key = record.meta.key
        self.remove(key)
        self._objects.setdefault(key.kind, {}).setdefault(key.namespace, {})[key.name] = record
        for parent in record.parents:
            self._children.setdefault(parent, {})[key] = record
        for label, index in self._labelled.get((key.kind, key.namespace), {}).items():
            if label in record.meta.labels:
                index.setdefault(record.meta.labels[label], set()).add(key.name)

    def remove(self, key: Key) -> None:
        named = self._named(key.kind, key.namespace)
        record = named.pop(key.name, None)
        if record is None:
            return
        for parent in record.parents:
            del self._children[parent][key]
            if not self._children[parent]:
                del self._children[parent]
        for label, index in self._labelled.get((key.kind, key.namespace), {}).items():
            if (value := record.meta.labels.get(label)) is not None:
                index[value].discard(key.name)
                if not index[value]:
                    del index[value]
        if not named:
            del self._objects[key.kind][key.namespace]
            self._labelled.pop((key.kind, key.namespace), None)

    def _named(self, kind: Kind, namespace: str) -> dict[str, Record]:
        return self._objects.get(kind, {}).get(namespace, {})

    def _label_index(self, kind: Kind, namespace: str, label: str) -> dict[str, set[str]]:
        indexes = self._labelled.setdefault((kind, namespace), {})
        if label not in indexes:
            index = indexes[label] = {}
            for name, record in self._named(kind, namespace).items():
                if label in record.meta.labels:
                    index.setdefault(record.meta.labels[label], set()).add(name)
        return indexes[label]
