"""Answers a label selector without visiting the objects that it does not match."""

from collections import Counter
from collections.abc import Collection, Mapping

from rolloutgate.api.selectors import Requirement, Selector
from rolloutgate.judge.objects.records import Record

# Testing one object's labels takes about as long as a set operation takes over this many names.
_NAMES_PER_TEST = 10


class LabelIndex:
    """The objects of one kind in one namespace, by each of their labels."""

    def __init__(self, objects: Mapping[str, Record]) -> None:
        """`objects` is by name. Its owner goes on changing it, and calls `add` and `remove` for each change."""
        self._objects = objects
        # By key, then by value. The names are a dict's keys, since a small set takes twice the memory.
        self._names: dict[str, dict[str, dict[str, None]]] = {}
        self._count_by_key: Counter[str] = Counter()
        for record in objects.values():
            self.add(record)

    def add(self, record: Record) -> None:
        for key, value in record.meta.labels.items():
            self._names.setdefault(key, {}).setdefault(value, {})[record.meta.name] = None
            self._count_by_key[key] += 1

    def remove(self, record: Record) -> None:
        for key, value in record.meta.labels.items():
            by_value = self._names[key]
            del by_value[value][record.meta.name]
            self._count_by_key[key] -= 1
            if not by_value[value]:
                del by_value[value]
            if not by_value:
                del self._names[key], self._count_by_key[key]

    def select(self, selector: Selector) -> set[str]:
        """The names of the matches. It starts from the requirement that the fewest objects meet."""
        requirements = sorted(selector.requirements(), key=lambda each: (_excludes(each), self._count(each)))
        if requirements and not _excludes(requirements[0]):
            names = set[str]().union(*self._groups(requirements.pop(0)))
        else:
            names = set(self._objects)
        for requirement in requirements:
            if self._count(requirement) > _NAMES_PER_TEST * len(names):
                names = {name for name in names if requirement.holds(self._objects[name].meta.labels)}
            elif _excludes(requirement):
                names.difference_update(*self._groups(requirement))
            else:
                names &= set[str]().union(*self._groups(requirement))
        return names

    def _groups(self, requirement: Requirement) -> Collection[Collection[str]]:
        """The names that have the requirement's key, with one of its values if it takes any."""
        by_value = self._names.get(requirement.key, {})
        if requirement.operator in ("Exists", "DoesNotExist"):
            return by_value.values()
        return [by_value[value] for value in requirement.values if value in by_value]

    def _count(self, requirement: Requirement) -> int:
        if requirement.operator in ("Exists", "DoesNotExist"):
            return self._count_by_key[requirement.key]
        return sum(map(len, self._groups(requirement)))


def _excludes(requirement: Requirement) -> bool:
    return requirement.operator in ("NotIn", "DoesNotExist")
