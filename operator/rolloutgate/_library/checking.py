"""`rolloutgate check`, for Python code."""

from datetime import datetime

from rolloutgate._library import arguments
from rolloutgate._library.arguments import Manifests
from rolloutgate._library.errors import library_call
from rolloutgate._library.results import Result, Verdict
from rolloutgate.releases.check import CheckedObject, check_sources, code_of
from rolloutgate.releases.errors import Code
from rolloutgate.releases.namespaces import valid_namespace

_OUTCOMES = {Code.PASSED: "Passed", Code.FAILED: "Failed", Code.UNFINISHED: "Progressing"}


def check(manifests: Manifests, *, namespace: str = "default", now: datetime | None = None) -> Result:
    """Judges saved objects, with no cluster: each gate or, with none, each object whose owner is not among them.

    `manifests` is a file, a folder or a dict, or a list of those. `namespace` is for objects that name none. For an old
    dump, give as `now` the time at which it was saved. Raises RolloutGateError.
    """
    warnings: list[str] = []
    with library_call():
        checked = check_sources(
            arguments.sources(manifests),
            valid_namespace(arguments.text("namespace", namespace)),
            arguments.instant("now", now),
            warn=warnings.append,
        )
    verdicts = tuple(map(_verdict, checked))
    return Result(
        outcome=_OUTCOMES[code_of(checked[0])],
        reason=verdicts[0].reason,
        message=verdicts[0].message,
        verdicts=verdicts,
        warnings=tuple(warnings),
    )


def _verdict(checked: CheckedObject) -> Verdict:
    key, verdict = checked.key, checked.assessment.verdict
    return Verdict(
        kind=key.kind.name,
        namespace=key.namespace,
        name=key.name,
        state=str(verdict.state),
        reason=str(verdict.reason),
        message=verdict.message,
    )
