"""`rolloutgate undo`: back to the revisions that last passed."""

import sys
from typing import Annotated

import typer

from rolloutgate.cli import options, terminal
from rolloutgate.releases.errors import Code, ReleaseError


def undo(
    word: Annotated[str, typer.Argument(metavar="GATE", help="A gate or, with --to-revision, a KIND/NAME.")],
    target: Annotated[
        list[str] | None, typer.Option(metavar="KIND/NAME", help="Only this workload of the gate. Repeatable.")
    ] = None,
    to_revision: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="This revision of one workload, as history numbers it.")
    ] = None,
    release: Annotated[
        str | None, typer.Option(metavar="NAME", help="Do nothing unless the gate is still at this release.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and show the plan, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    output: options.Output = options.Format.TEXT,
    namespace: options.Namespace = None,
    context: options.KubeContext = None,
    kubeconfig: options.Kubeconfig = None,
    as_user: options.AsUser = None,
    as_groups: options.AsGroups = None,
    previous: Annotated[
        bool, typer.Option("--previous", help="The release that last passed is at fault: go to the pass before it.")
    ] = False,
    failed_only: Annotated[bool, typer.Option("--failed-only", help="Leave workloads that have not failed.")] = False,
) -> None:
    """Return a gate's workloads to the revisions that last passed.

    Uses your own credentials. Shows the plan, and asks before it changes anything.

    Examples:
      rolloutgate undo shop --dry-run
      rolloutgate undo shop --release 1.4.2 --yes
      rolloutgate undo shop --previous
      rolloutgate undo shop --target sts/db --to-revision 3
    """
    from rolloutgate.cli import connection
    from rolloutgate.cli.undo import report
    from rolloutgate.kube.credentials import Credentials
    from rolloutgate.releases import names, session
    from rolloutgate.releases.undo import execute, plan, planner, step

    if release == "":
        raise ReleaseError("--release is empty")
    for flag, given in {"--release": release, "--previous": previous, "--failed-only": failed_only}.items():
        if given and names.parse_one(word).kind:
            raise ReleaseError(f"{flag} needs a gate")
    if to_revision and (previous or failed_only):
        raise ReleaseError("--to-revision goes with neither --previous nor --failed-only")
    address = session.Address(kubeconfig, context, namespace, as_user, as_groups)
    json = output is options.Format.JSON

    async def propose(opened: session.Session) -> tuple[planner.UndoPlan, Credentials]:
        made = await plan.make_plan(
            opened, word, target or (), to_revision, release, previous=previous, failed_only=failed_only
        )
        return made, opened.client.credentials

    # The plan is carried out on the cluster that it was made for, whatever happens to the kubeconfig meanwhile.
    proposal, credentials = connection.run(address, propose)
    report.print_plan(proposal, stderr=json)
    done: list[step.UndoStep] = []
    try:
        if proposal.steps and (dry_run or not yes):
            connection.run(address, lambda opened: execute.dry_run(opened, proposal), credentials=credentials)
        if proposal.steps and not dry_run:
            if not yes:
                _confirm()
            connection.run(
                address, lambda opened: execute.carry_out(opened, proposal, done.append), credentials=credentials
            )
    finally:
        # Even after an error, say what did change.
        (report.print_json if json else report.print_outcome)(proposal, done, dry_run=dry_run)


def _confirm() -> None:
    terminal.console(stderr=True).print("Go ahead? [y/N] ", end="")
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer or not sys.stdin.isatty():
        terminal.say(stderr=True)
    if not answer:
        raise ReleaseError("there was no answer. In a script, pass --yes")
    if answer.strip().lower() not in ("y", "yes"):
        raise ReleaseError("cancelled", Code.FAILED)
