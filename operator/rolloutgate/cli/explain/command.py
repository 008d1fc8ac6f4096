"""`rolloutgate explain`: from a gate or an object down to the pods at fault."""

from typing import Annotated

import typer

from rolloutgate.cli import options, terminal
from rolloutgate.releases.errors import ReleaseError

Tail = Annotated[
    int, typer.Option("--tail", min=0, max=1000, metavar="LINES", help="Log lines for each failure. 0 reads no logs.")
]


def explain(
    words: Annotated[list[str], typer.Argument(metavar="GATE | KIND/NAME", help="A gate, or objects.")],
    tail: Tail = 10,
    output: options.ReportOutput = options.ReportFormat.TEXT,
    namespace: options.Namespace = None,
    context: options.KubeContext = None,
    kubeconfig: options.Kubeconfig = None,
    as_user: options.AsUser = None,
    as_groups: options.AsGroups = None,
) -> None:
    """Show why a rollout is stuck or has failed, and what to try.

    Goes from each target to its revisions and the pods at fault, with their
    Events and last log lines. KIND/NAME needs no operator.

    Examples:
      rolloutgate explain shop -n prod
      rolloutgate explain deploy/web --tail 50
    """
    from rolloutgate.cli import connection
    from rolloutgate.cli.explain import tree
    from rolloutgate.releases import names, session
    from rolloutgate.releases.explain import gather

    named = names.parse(words)
    if len(named) > 1 and not all(each.kind for each in named):
        raise ReleaseError("name one gate, or objects such as deploy/web")
    address = session.Address(kubeconfig, context, namespace, as_user, as_groups)
    explanation = connection.run(address, lambda opened: gather.explain(opened, named, tail))
    if output == options.ReportFormat.MARKDOWN:
        from rolloutgate.cli.markdown import reports

        terminal.print_document(reports.of_explanation(explanation))
    else:
        (terminal.print_json if output == options.ReportFormat.JSON else tree.print_tree)(explanation)
