"""Holds equal values once. The pods of a workload have the same labels, and most gates' statuses the same words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rolloutgate.api.fields import NOTHING
from rolloutgate.judge.objects.records import Record
from rolloutgate.judge.objects.workload import Workload


@lru_cache(maxsize=4096)
def _shared_text(text: str) -> str:
    """Not `sys.intern`, whose strings Python 3.12 never frees."""
    return text


def with_shared_text(value: Any) -> Any:
    """A copy of a JSON value, in which each short string is the one that was last seen with those characters."""
    if type(value) is str:
        return _shared_text(value) if len(value) <= 256 else value
    if type(value) is dict:
        return {_shared_text(key): with_shared_text(item) for key, item in value.items()}
    return [with_shared_text(item) for item in value] if type(value) is list else value


def with_shared_labels(record: Record, relative: Record | None) -> Record:
    """The record, with each of its maps replaced by an equal one of its own or of `relative`, where there is one."""
    known = [relative.meta.labels, relative.meta.annotations] if relative else []

    def shared(values: Mapping[str, str]) -> Any:
        if not values:
            return NOTHING
        if values not in known:
            known.append(with_shared_text(values))
        return known[known.index(values)]

    meta, template = record.meta, record.template
    record = replace(record, meta=replace(meta, labels=shared(meta.labels), annotations=shared(meta.annotations)))
    if template:
        template = replace(template, labels=shared(template.labels), annotations=shared(template.annotations))
        record = replace(record, template=template)
    if isinstance(record, Workload) and record.selector:
        return replace(record, selector=replace(record.selector, match_labels=shared(record.selector.match_labels)))
    return record
