"""`rolloutgate history`: a gate's attempts, and its workloads' revisions."""

from typing import Annotated

import typer

from rolloutgate.cli import options, terminal


def history(
    word: Annotated[str, typer.Argument(metavar="GATE | KIND/NAME", help="A gate, or one workload.")],
    target: Annotated[
        list[str] | None, typer.Option(metavar="KIND/NAME", help="Only this workload of the gate. Repeatable.")
    ] = None,
    revision: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Show this revision, with its pod template.")
    ] = None,
    output: options.Output = options.Format.TEXT,
    namespace: options.Namespace = None,
    context: options.KubeContext = None,
    kubeconfig: options.Kubeconfig = None,
    as_user: options.AsUser = None,
    as_groups: options.AsGroups = None,
) -> None:
    """List a gate's attempts, and its workloads' revisions.

    Examples:
      rolloutgate history shop
      rolloutgate history shop --target deploy/web --revision 3
    """
    from rolloutgate.cli import connection
    from rolloutgate.cli.history import tables
    from rolloutgate.releases import session
    from rolloutgate.releases.history import read_history

    address = session.Address(kubeconfig, context, namespace, as_user, as_groups)
    found = connection.run(
        address, lambda opened: read_history(opened, word, target or (), revision, warn=terminal.warn)
    )
    if output is options.Format.JSON:
        terminal.print_json(found)
    else:
        (tables.print_templates if revision else tables.print_tables)(found)
