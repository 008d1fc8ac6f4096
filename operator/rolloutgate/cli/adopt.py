"""`rolloutgate adopt`: the gates that an adoption policy would make."""

from collections import Counter
from typing import Annotated

import typer

from rolloutgate.api.text import object_title, plural
from rolloutgate.cli import options, terminal
from rolloutgate.releases.errors import ReleaseError


def adopt(
    config: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The operator's configuration. Without it, every workload is covered."),
    ] = None,
    all_namespaces: options.AllNamespaces = False,
    output: Annotated[
        options.ManifestFormat, typer.Option("--output", "-o", help="The output format.")
    ] = options.ManifestFormat.YAML,
    namespace: options.Namespace = None,
    context: options.KubeContext = None,
    kubeconfig: options.Kubeconfig = None,
    as_user: options.AsUser = None,
    as_groups: options.AsGroups = None,
) -> None:
    """Print the gates that adoption would make. Changes nothing.

    Why a workload is left out goes to standard error. Needs no operator.

    Examples:
      rolloutgate adopt -n shop
      rolloutgate adopt -A --config config.yaml
      rolloutgate adopt -n shop > gates.yaml
    """
    from rolloutgate.cli import connection
    from rolloutgate.releases.adoption import plan, policies
    from rolloutgate.releases.adoption.preview import Preview, preview
    from rolloutgate.releases.config import read_config
    from rolloutgate.releases.files import sources, yaml_documents
    from rolloutgate.releases.session import Address, Session

    parsed = None
    if config is not None:
        parsed = [policies.parse(each) for each in read_config(config, warn=terminal.warn, credentials=False).adoption]
        if not parsed:
            raise ReleaseError(
                f"{sources.title(config)} has no adoption policy. Leave out --config to cover everything"
            )

    async def read(session: Session) -> tuple[Preview, str | None]:
        where = None if all_namespaces else session.namespace
        return await preview(session.client, where, parsed, terminal.warn), where

    (gates, left_out), where = connection.run(Address(kubeconfig, context, namespace, as_user, as_groups), read)
    if output is options.ManifestFormat.JSON:
        terminal.print_json({"apiVersion": "v1", "kind": "List", "items": gates, "leftOut": left_out})
        return
    terminal.print_document(yaml_documents.dump(gates))
    for each in left_out:
        if each.message != plan.NAMESPACE_NOT_COVERED:
            title = object_title(each.kind, each.name, each.namespace, relative_to=where or "")
            terminal.say(f"Left out {title}: {each.message}.", stderr=True)
    for name, count in Counter(e.namespace for e in left_out if e.message == plan.NAMESPACE_NOT_COVERED).items():
        terminal.say(f"Left out {plural(count, 'workload')} in {name}: no policy covers that namespace.", stderr=True)
    if not gates and not left_out:
        terminal.say(f"There are no workloads in {f'namespace {where}' if where else 'the cluster'}.", stderr=True)
