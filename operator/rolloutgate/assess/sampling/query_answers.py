"""Reads an answer of the query API, as Prometheus, Thanos, Mimir and VictoriaMetrics each give it."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec

from rolloutgate.api.text import clip
from rolloutgate.assess import outside_servers
from rolloutgate.judge.checks.grading import Series

# Remarks on the query. Any other warning, such as that one of Thanos's stores did not answer, means missing data.
_REMARK = re.compile(r"PromQL (info|warning)\b|\d+ more (\w+ )?annotations omitted")
# By status code. VictoriaMetrics answers 422 to a query that it cannot parse, and also to one that it cannot run.
_PARSE_ERRORS = {
    400: re.compile(r'parse error|invalid parameter "query"|failed to parse query string'),
    422: re.compile(
        r"unparsed data|(unknown|unsupported) func|cannot expand WITH|unexpected number of args|; got \d+ args"
    ),
}
_REPEATED_QUERY = re.compile(r'error when executing query="(?:[^"\\]|\\.)*" for \([^()]*\): ')
_HINTS = {401: "Check its credentials", 403: "Check its credentials", 404: "Check the path of its url"}


class Refusal(NamedTuple):
    """Why an answer gives no series. The message continues `source NAME `."""

    message: str
    # The query can never be answered.
    invalid: bool = False
    # A query for something else would fare no better.
    source_at_fault: bool = True


class _Series(msgspec.Struct):
    metric: dict[str, str] | None = None
    # None for a native histogram.
    value: tuple[float, str] | None = None


class _Data(msgspec.Struct, rename="camel"):
    result_type: str
    result: Any = None


class _Answer(msgspec.Struct, rename="camel"):
    status: str
    data: _Data | None = None
    error: str = ""
    warnings: list[str] | None = None
    is_partial: bool = False


def read_answer(code: int, body: bytes, secrets: Collection[str]) -> list[Series] | Refusal:
    try:
        answer = msgspec.json.decode(body, type=_Answer)
        if code == 200 and answer.status == "success" and answer.data:
            return _partial(answer, secrets) or _series(answer.data)
    except (ValueError, RecursionError):
        answer = _Answer("error")
    return _error(code, answer.error, secrets)


def _partial(answer: _Answer, secrets: Collection[str]) -> Refusal | None:
    missing = [each for each in answer.warnings or () if not _REMARK.match(each)]
    if missing:
        return Refusal(f"warns that its data may be partial: {_safe(missing[0], secrets)}")
    return Refusal("says that its data are partial") if answer.is_partial else None


def _series(data: _Data) -> list[Series] | Refusal:
    if data.result_type == "scalar":
        return [Series(float(msgspec.convert(data.result, tuple[float, str])[1]))]
    if data.result_type == "matrix":
        return _invalid("gives a range of values for each series. Reduce it to one, as with rate() or max_over_time()")
    if data.result_type == "string":
        return _invalid("gives text for this query, and not a number")
    if data.result_type != "vector":
        raise ValueError(data.result_type)
    found = msgspec.convert(data.result or [], list[_Series])
    series = [Series(float(each.value[1]), (each.metric or {}).get("pod", "")) for each in found if each.value]
    if len(series) < len(found):
        return _invalid("gives a histogram for this query. Reduce it to a number, as with histogram_quantile()")
    return series


def _error(code: int, error: str, secrets: Collection[str]) -> Refusal:
    error = _REPEATED_QUERY.sub("", error, count=1)
    if code in _PARSE_ERRORS and _PARSE_ERRORS[code].search(error):
        return _invalid(f"cannot parse its query: {clip(outside_servers.without_secrets(secrets, error))}")
    answered = outside_servers.answered(code)
    if code in _HINTS:
        return Refusal(f"{answered}. {_HINTS[code]}")
    if error:
        return Refusal(f"{answered}: {_safe(error, secrets)}", source_at_fault=code not in (400, 422))
    if 300 <= code < 400:
        return Refusal(f"{answered}, and redirects are not followed. Check its url and credentials")
    return Refusal(f"{answered}, but not as Prometheus's query API does. Check its url" if code < 300 else answered)


def _invalid(message: str) -> Refusal:
    return Refusal(message, invalid=True, source_at_fault=False)


def _safe(text: str, secrets: Collection[str]) -> str:
    """An error can list series, whose labels may be another tenant's."""
    before, opened, rest = outside_servers.without_secrets(secrets, text).partition("{")
    return clip(f"{before}{{…}}{rest.rpartition('}')[2] if '}' in rest else ''}" if opened else before)
