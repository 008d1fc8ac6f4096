"""`rolloutgate status`: gates and their targets, worst first."""

from typing import Annotated

import typer

from rolloutgate.cli import options
from rolloutgate.releases.errors import ReleaseError


def status(
    words: Annotated[list[str] | None, typer.Argument(metavar="GATE", help="Only these gates.")] = None,
    selector: Annotated[
        str | None, typer.Option("--selector", "-l", metavar="LABELS", help="Only gates with these labels.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", "-w", help="Keep showing changes, until Ctrl-C.")] = False,
    all_namespaces: options.AllNamespaces = False,
    output: options.Output = options.Format.TEXT,
    namespace: options.Namespace = None,
    context: options.KubeContext = None,
    kubeconfig: options.Kubeconfig = None,
    as_user: options.AsUser = None,
    as_groups: options.AsGroups = None,
) -> None:
    """List gates and their targets, worst first.

    Examples:
      rolloutgate status -A
      rolloutgate status shop --watch
      rolloutgate status -l team=payments -o json
    """
    from rolloutgate.cli import connection
    from rolloutgate.cli.status import listing
    from rolloutgate.releases import names, session

    address = session.Address(kubeconfig, context, namespace, as_user, as_groups)
    named, query = names.parse(words or ()), names.label_query(selector)
    if objects := [f"{each.kind}/{each.name}" for each in named if each.kind]:
        command = f"rolloutgate explain {objects[0]}{address.flags(namespace)}"
        raise ReleaseError(f"status lists gates. For an object, try: {command}")
    if named and (query or all_namespaces):
        raise ReleaseError("gates named one by one do not go with -l or -A")
    request = listing.StatusFlags([each.name for each in named], query, all_namespaces, output is options.Format.JSON)
    work = listing.follow if watch else listing.show
    connection.run(address, lambda opened: work(opened, request))
