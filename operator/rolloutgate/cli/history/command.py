"""`rolloutgate history`: a gate's attempts and its workloads' revisions, or the releases of many gates."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer

from rolloutgate.cli import options, terminal
from rolloutgate.releases.errors import ReleaseError


def history(
    word: Annotated[
        str | None, typer.Argument(metavar="GATE | KIND/NAME", help="A gate, or one workload. Default: every gate.")
    ] = None,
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
    all_namespaces: options.AllNamespaces = False,
    selector: Annotated[
        str | None, typer.Option("--selector", "-l", metavar="LABELS", help="Only gates with these labels.")
    ] = None,
    since: Annotated[
        timedelta | None,
        typer.Option(parser=options.duration, metavar="DURATION", help="Only attempts that ended within, say, 7d."),
    ] = None,
) -> None:
    """List a gate's attempts and its workloads' revisions, or all releases.

    With no gate named, it ends with the number of releases, the share that
    failed and the time to recover.

    Examples:
      rolloutgate history shop
      rolloutgate history shop --target deploy/web --revision 3
      rolloutgate history -A --since 7d -l team=tills
    """
    from msgspec.structs import replace

    from rolloutgate.cli import connection
    from rolloutgate.cli.history import fleet, tables
    from rolloutgate.releases import names
    from rolloutgate.releases.fleet_history import FleetHistory, fleet_history
    from rolloutgate.releases.history import read_history
    from rolloutgate.releases.session import Address, Session

    address, json = Address(kubeconfig, context, namespace, as_user, as_groups), output is options.Format.JSON
    start = None if since is None else datetime.now(UTC) - since
    if word is None:
        if target or revision:
            raise ReleaseError("--target and --revision need a gate or a workload")
        query = names.label_query(selector)

        async def read_gates(session: Session) -> FleetHistory:
            gates = await session.gates(None if all_namespaces else session.namespace, query)
            return fleet_history(gates, start, session.flags)

        record = connection.run(address, read_gates)
        terminal.print_json(record) if json else fleet.print_table(record, namespaces=all_namespaces)
        fleet.warn_of_gaps(record)
        return

    if all_namespaces or selector:
        raise ReleaseError("give either a name, or -A and -l, not both")
    found = connection.run(
        address, lambda opened: read_history(opened, word, target or (), revision, warn=terminal.warn)
    )
    if start:
        found = replace(found, attempts=[each for each in found.attempts if (each.completion_time or start) >= start])
    if json:
        terminal.print_json(found)
    else:
        (tables.print_templates if revision else tables.print_tables)(found)
