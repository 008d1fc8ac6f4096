"""`rolloutgate notify-test`: one message to one of the operator's destinations."""

from typing import Annotated

import typer

from rolloutgate.cli import options, terminal


def notify_test(
    config: Annotated[str, typer.Option(metavar="FILE", help="The operator's configuration.")],
    name: Annotated[
        str | None, typer.Argument(metavar="DESTINATION", help="Its name. Optional if there is only one.")
    ] = None,
    repository: options.Repository = None,
    commit: Annotated[
        str | None,
        typer.Option(parser=options.commit, metavar="SHA", help="For github and gitlab: the commit to post on."),
    ] = None,
) -> None:
    """Send one test message to a destination of notifications.

    Needs no cluster. Exits with 1 if the destination refuses the message, and
    with 5 if it cannot be reached.

    Examples:
      rolloutgate notify-test deploys --config config.yaml
      rolloutgate notify-test github --config config.yaml --commit "$SHA"
    """
    import asyncio

    from rolloutgate.releases.config import read_config
    from rolloutgate.releases.notifications import trial

    read = read_config(config, warn=terminal.warn, credentials=False)
    destination = trial.choose(read, name)
    asyncio.run(trial.send_test(read.cluster_name, destination, repository, commit))
    terminal.say(f"Destination {destination.name} accepted the message.")
