"""YAML in and out.

Values are built from libyaml's events, because PyYAML's own loader recurses in C without a bound, and knows of no
limit on aliases.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from rolloutgate.releases.files import limits, scalars
from rolloutgate.releases.files.limits import DocumentError

_MERGE = object()
_UNSEEN = object()
# YAML 1.1 takes these for line ends, and 1.2 does not. Escaped, they mean the same to both.
_ODD_BREAK = re.compile("[\x85\u2028\u2029]")


class _Anchored(NamedTuple):
    """A value with an `&anchor`, which an alias may repeat."""

    value: Any
    # With every alias in it expanded: how many values and characters it holds, and how many levels deep it is.
    size: int
    height: int


@dataclass(slots=True)
class _Open:
    """A mapping or a list whose end has not come yet."""

    value: Any
    anchor: str | None = None
    size: int = 1
    height: int = 0
    key: Any = None
    # Keys that came from `<<`, and so may be set again.
    merged: set[str] | None = None


@dataclass
class _Builder:
    """Builds the documents of one file from parser events, within the limits on depth and aliases."""

    aliased: int = 0
    anchors: dict[str, _Anchored] = field(default_factory=dict)
    # A dump repeats most of its scalars. This saves both time and memory.
    known: dict[str, Any] = field(default_factory=dict)
    line: int = 1

    def document(self, events: Iterator[Any]) -> Any:
        self.anchors.clear()
        stack = [_Open([])]
        for event in events:
            kind = type(event)
            try:
                if kind is yaml.ScalarEvent:
                    value, size, height, anchor = self._scalar(event), len(event.value) + 1, 0, event.anchor
                elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                    if len(stack) > limits.MAX_DEPTH:
                        raise ValueError(limits.TOO_DEEP)
                    if len(stack) == 1:
                        self.line = event.start_mark.line + 1
                    stack.append(_Open({} if kind is yaml.MappingStartEvent else [], event.anchor))
                    continue
                elif kind is yaml.AliasEvent:
                    (value, size, height), anchor = self._alias(event.anchor, len(stack) - 1), None
                elif kind is yaml.DocumentEndEvent:
                    break
                else:
                    ended = stack.pop()
                    value, size, height, anchor = ended.value, ended.size, ended.height + 1, ended.anchor
                if anchor:
                    self.anchors[anchor] = _Anchored(value, size, height)
                _put(stack[-1], value, size, height)
            except ValueError as error:
                raise DocumentError(event.start_mark.line + 1, str(error)) from None
        return stack[0].value[0]

    def _scalar(self, event: Any) -> Any:
        text = event.value
        if event.tag:
            return _MERGE if event.tag.endswith(":merge") else scalars.tagged(event.tag, text)
        if event.style:
            return text
        value = self.known.get(text, _UNSEEN)
        if value is _UNSEEN:
            value = self.known[text] = _MERGE if text == "<<" else scalars.unquoted(text)
        return value

    def _alias(self, name: str, depth: int) -> _Anchored:
        if name not in self.anchors:
            raise ValueError(f"the alias *{name[:80]} has no complete anchor before it in this document")
        found = self.anchors[name]
        self.aliased += found.size
        if self.aliased > limits.MAX_ALIASED:
            raise ValueError(f"aliases repeat more than the limit of {limits.MAX_ALIASED:,} values and characters")
        if depth + found.height > limits.MAX_DEPTH:
            raise ValueError(limits.TOO_DEEP)
        return found


def _put(parent: _Open, value: Any, size: int, height: int) -> None:
    parent.size += size
    if height > parent.height:
        parent.height = height
    holder, key = parent.value, parent.key
    if key is None and type(holder) is dict:
        parent.key = value if type(value) is str or value is _MERGE else scalars.as_key(value)
        return
    parent.key = None
    if value is _MERGE:
        value = "<<"
    if key is None:
        holder.append(value)
    elif key is _MERGE:
        _merge(parent, value)
    else:
        if parent.merged and key in parent.merged:
            parent.merged.remove(key)
        elif key in holder and holder[key] != value:
            raise ValueError(f"{limits.repeated_key(key)}. Remove one, or put --- between two objects")
        holder[key] = value


def _merge(parent: _Open, value: Any) -> None:
    """As in kubectl, and unlike the YAML specification, a merge overrides the keys that stand before it."""
    parent.merged = parent.merged or set()
    for source in reversed(value) if type(value) is list else [value]:
        if type(source) is not dict:
            raise ValueError("<< needs a mapping, or a list of mappings")
        parent.value.update(source)
        parent.merged.update(source)


def load(text: str) -> Iterator[tuple[int, Any]]:
    """Each document, with the line on which it starts."""
    builder = _Builder()
    try:
        events = iter(yaml.CBaseLoader(text).get_event, None)
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                builder.line = event.start_mark.line + 1 if event.start_mark else 1
                value = builder.document(events)
                yield builder.line, value
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else builder.line
        began = f" from line {error.context_mark.line + 1}" if error.context_mark else ""
        context = f", {error.context}{began}" if error.context else ""
        raise DocumentError(line, f"invalid YAML: {error.problem}{context}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise DocumentError(line, f"invalid YAML: {error.reason}") from None
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise DocumentError(line, "the text holds half of a surrogate pair. Save it as UTF-8") from None


class _Dumper(yaml.CSafeDumper):
    """Writes no aliases, and quotes any text that kubectl would read as another type."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        if not isinstance(data, str):
            return super().represent_data(data)
        quoted = scalars.needs_quotes(data) or _ODD_BREAK.search(data)
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if quoted else "|" if "\n" in data else None)


def dump(documents: Iterable[Any]) -> str:
    """Text that both kubectl and PyYAML read back as the same values."""
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)
