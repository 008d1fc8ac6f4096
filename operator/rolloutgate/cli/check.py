"""`rolloutgate check`: a verdict on saved objects, with no cluster."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from rolloutgate.api import kinds
from rolloutgate.api.reasons import State
from rolloutgate.cli import options, terminal
from rolloutgate.releases.errors import Code, ReleaseError

_CODES = {
    State.PASSED: Code.PASSED,
    State.PROGRESSING: Code.UNFINISHED,
    State.DEGRADED: Code.FAILED,
    State.FAILED: Code.FAILED,
}


def _instant(value: str) -> datetime:
    try:
        instant = datetime.fromisoformat(value)
    except ValueError:
        raise typer.BadParameter(f"{value!r} is not a time such as 2026-03-01T12:00:00Z.") from None
    if instant.tzinfo is None:
        raise typer.BadParameter(f"{value!r} has no time zone. Write it as in 2026-03-01T12:00:00Z.")
    if not 1970 <= instant.year < 9000:
        raise typer.BadParameter(f"{value!r} is not between the years 1970 and 9000.")
    return instant.astimezone(UTC)


def check(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Files, folders, or - for standard input.")
    ] = None,
    filenames: Annotated[
        list[str] | None, typer.Option("--filename", "-f", metavar="FILE", help="The same as a FILE argument.")
    ] = None,
    recursive: options.Recursive = False,
    namespace: Annotated[
        str,
        typer.Option(
            "--namespace", "-n", parser=options.namespace_name, metavar="NAME", help="For objects that name none."
        ),
    ] = "default",
    now: Annotated[
        datetime | None,
        typer.Option(parser=_instant, metavar="TIME", help="Judge as at this time, such as 2026-03-01T12:00:00Z."),
    ] = None,
    output: options.Output = options.Format.TEXT,
) -> None:
    """Judge saved objects, with no cluster.

    Judges each gate in the input or, with none, each object whose owner is not
    in the input. Exits with 0 if all passed, 1 if any failed, 2 for bad input
    and 3 if any is still progressing.

    Examples:
      kubectl get all,events -o yaml | rolloutgate check -
      rolloutgate check gate.yaml dump.json -n shop -o json
      rolloutgate check incident/ -R --now 2026-03-01T12:00:00Z
    """
    from rolloutgate.cli import check_report
    from rolloutgate.releases.check import judge_saved
    from rolloutgate.releases.files.manifests import read_manifests

    paths, namespace = [*(files or ()), *(filenames or ())], namespace or "default"
    if not paths:
        raise ReleaseError("name a file, a folder, or - for standard input")
    manifests = read_manifests(paths, recursive=recursive, namespace=namespace, warn=terminal.warn)
    results = judge_saved(manifests, namespace, now or datetime.now(UTC), warn=terminal.warn)
    if not results:
        raise ReleaseError("there is nothing to judge: the input holds only Secrets and Events")
    present = {each.kind for each in manifests}
    if {kinds.DEPLOYMENT, kinds.POD} <= present and kinds.REPLICA_SET not in present:
        terminal.warn("without ReplicaSets, no pod can be traced to a Deployment. Save them too: kubectl get all")
    results.sort(key=lambda each: (-each.assessment.verdict.state.severity, each.key.namespace, each.key.kind.name))
    (check_report.print_json if output is options.Format.JSON else check_report.print_text)(results)
    raise typer.Exit(_CODES[results[0].assessment.verdict.state])
