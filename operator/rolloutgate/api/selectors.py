"""Label selectors: the structured form in a gate, and the text form of command lines and URLs."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

Operator = Literal["In", "NotIn", "Exists", "DoesNotExist"]

_NAME = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_KEY = re.compile(rf"(?:[a-z0-9](?:[-a-z0-9.]{{0,251}}[a-z0-9])?/)?{_NAME}")
_VALUE = re.compile(rf"(?:{_NAME})?")
_TERM = re.compile(
    r"\s*(?:!\s*(?P<absent>[^\s,=!()]+)|(?P<key>[^\s,=!()]+)"
    r"(?:\s*(?P<equality>==|=|!=)\s*(?P<value>[^\s,]*)|\s+(?P<set>in|notin)\s*\((?P<values>[^()]*)\))?)\s*"
)


class Requirement(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One item of `matchExpressions`."""

    key: str
    operator: Operator
    values: tuple[str, ...] = ()

    def holds(self, labels: Mapping[str, str]) -> bool:
        if self.operator in ("In", "NotIn"):
            return (labels.get(self.key) in self.values) == (self.operator == "In")
        return (self.key in labels) == (self.operator == "Exists")

    def __str__(self) -> str:
        if self.operator in ("Exists", "DoesNotExist"):
            return self.key if self.operator == "Exists" else f"!{self.key}"
        if len(self.values) == 1:
            return f"{self.key}{'=' if self.operator == 'In' else '!='}{self.values[0]}"
        return f"{self.key} {self.operator.lower()} ({','.join(self.values)})"


class Selector(Struct, frozen=True, rename="camel", omit_defaults=True, forbid_unknown_fields=True):
    """A Kubernetes label selector."""

    match_labels: dict[str, str] = {}
    match_expressions: tuple[Requirement, ...] = ()

    def requirements(self) -> Iterator[Requirement]:
        for key, value in sorted(self.match_labels.items()):
            yield Requirement(key, "In", (value,))
        yield from self.match_expressions

    def matches(self, labels: Mapping[str, str]) -> bool:
        return all(labels.get(key) == value for key, value in self.match_labels.items()) and all(
            requirement.holds(labels) for requirement in self.match_expressions
        )

    def mistake(self) -> str | None:
        """Why Kubernetes would refuse this selector. Only one without a mistake is safe to turn into text."""
        for each in self.requirements():
            if not _KEY.fullmatch(each.key):
                return f"{each.key!r} is not a valid label key"
            if bool(each.values) != (each.operator in ("In", "NotIn")):
                return f"{each.operator} on {each.key} {'takes no' if each.values else 'needs'} values"
            for value in each.values:
                if not _VALUE.fullmatch(value):
                    return f"{value!r} is not a valid label value"
        return None

    def __str__(self) -> str:
        return ",".join(map(str, self.requirements()))


def parse_selector(text: str) -> Selector:
    """Reads kubectl's `-l` syntax. Raises ValueError, naming the term at fault."""
    requirements = []
    for term in re.split(r",(?![^()]*\))", text) if text.strip() else ():
        found = _TERM.fullmatch(term)
        if not found:
            raise ValueError(f"{term.strip()!r} is not a selector term, such as team=shop or 'tier in (web,db)'")
        if found["absent"]:
            requirements.append(Requirement(found["absent"], "DoesNotExist"))
        elif found["equality"]:
            operator: Operator = "NotIn" if found["equality"] == "!=" else "In"
            requirements.append(Requirement(found["key"], operator, (found["value"],)))
        elif found["set"]:
            values = tuple(value.strip() for value in found["values"].split(","))
            requirements.append(Requirement(found["key"], "In" if found["set"] == "in" else "NotIn", values))
        else:
            requirements.append(Requirement(found["key"], "Exists"))
    selector = Selector(match_expressions=tuple(requirements))
    if mistake := selector.mistake():
        raise ValueError(mistake)
    return selector
