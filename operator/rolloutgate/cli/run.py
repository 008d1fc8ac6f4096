"""`rolloutgate run`: the operator."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from rolloutgate.api.selectors import parse_selector
from rolloutgate.cli import options
from rolloutgate.releases.errors import Code, ReleaseError

_LEASE_NAME = re.compile(r"[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?")
_SCOPE, _LEADER, _SERVING = "Scope", "Leader election", "Metrics and logs"


class Level(StrEnum):
    """The values of `--log-level`."""

    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def run(
    namespace: Annotated[
        list[str] | None,
        typer.Option(
            "--namespace", "-n", metavar="NAME", help="Only this namespace. Repeatable.", rich_help_panel=_SCOPE
        ),
    ] = None,
    gate_selector: Annotated[
        str, typer.Option(metavar="SELECTOR", help="Only gates with these labels.", rich_help_panel=_SCOPE)
    ] = "",
    cross_namespace: Annotated[
        bool,
        typer.Option(
            "--allow-cross-namespace-targets",
            help="Let gates name other namespaces and cluster-scoped kinds.",
            rich_help_panel=_SCOPE,
        ),
    ] = False,
    leader_elect: Annotated[
        bool, typer.Option("--leader-elect", help="Write only while holding a Lease.", rich_help_panel=_LEADER)
    ] = False,
    lease_name: Annotated[
        str, typer.Option(metavar="NAME", help="Each shard needs its own.", rich_help_panel=_LEADER)
    ] = "rolloutgate",
    lease_namespace: Annotated[
        str, typer.Option(metavar="NAME", help="If not the pod's or the context's.", rich_help_panel=_LEADER)
    ] = "",
    bind_address: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here, not on every address.", rich_help_panel=_SERVING)
    ] = "",
    metrics_port: Annotated[
        int, typer.Option(min=1, max=65535, metavar="PORT", help="For /metrics.", rich_help_panel=_SERVING)
    ] = 8080,
    health_port: Annotated[
        int, typer.Option(min=1, max=65535, metavar="PORT", help="For /healthz and /readyz.", rich_help_panel=_SERVING)
    ] = 8081,
    metric_labels: Annotated[
        list[str] | None,
        typer.Option(metavar="KEYS", help="Gate labels to copy into rolloutgate_labels.", rich_help_panel=_SERVING),
    ] = None,
    log_format: Annotated[
        options.Format, typer.Option(help="The form of log lines.", rich_help_panel=_SERVING)
    ] = options.Format.TEXT,
    log_level: Annotated[
        Level,
        typer.Option(
            case_sensitive=False, metavar="LEVEL", help="debug, info, warning or error.", rich_help_panel=_SERVING
        ),
    ] = Level.INFO,
    resync: Annotated[
        str, typer.Option(metavar="DURATION", help="Judge every gate again from memory this often.")
    ] = "5m",
    kubeconfig: options.Kubeconfig = None,
    context: options.KubeContext = None,
    as_user: options.AsUser = None,
    as_groups: options.AsGroups = None,
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help="Checks, adoption, notifications. See docs/configuration.md.")
    ] = None,
) -> None:
    """Run the operator.

    Examples:
      rolloutgate run
      rolloutgate run --config config.yaml
      rolloutgate run -n shop -n billing --leader-elect
      rolloutgate run --gate-selector shard=a --metric-labels team
    """
    import uvloop

    from rolloutgate.api.config import Config
    from rolloutgate.controller import process
    from rolloutgate.controller.settings import Settings
    from rolloutgate.controller.telemetry import logs
    from rolloutgate.controller.telemetry.endpoints import ListenError
    from rolloutgate.kube.errors import ClusterError, ConfigurationError
    from rolloutgate.releases.config import read_config
    from rolloutgate.releases.session import impersonation
    from rolloutgate.releases.warn import log_warning

    try:
        selector = parse_selector(gate_selector)
    except ValueError as error:
        raise ReleaseError(f"--gate-selector: {error}") from None
    if not _LEASE_NAME.fullmatch(lease_name):
        raise ReleaseError(f"--lease-name: {lease_name!r} is not a name that a Lease can have")
    resync_seconds = options.duration(resync).total_seconds()
    if resync_seconds < 1:
        raise ReleaseError("--resync must be at least 1s")
    namespaces = tuple(map(options.namespace_name, _words(namespace)))
    if namespace and not namespaces:
        raise ReleaseError("--namespace is empty. Leave it out to watch all namespaces")
    warnings: list[str] = []
    settings = Settings(
        kubeconfig=kubeconfig,
        context=context,
        act_as=impersonation(as_user, as_groups),
        namespaces=namespaces,
        gate_selector=selector,
        cross_namespace=cross_namespace,
        leader_elect=leader_elect,
        lease_name=lease_name,
        lease_namespace=options.namespace_name(lease_namespace) or None,
        bind_address=bind_address or None,
        metrics_port=metrics_port,
        health_port=health_port,
        metric_labels=_label_keys(metric_labels),
        resync_seconds=resync_seconds,
        config=Config() if config is None else read_config(config, warn=warnings.append, notifying=True),
    )
    logs.configure(log_level, json=log_format is options.Format.JSON)
    for warning in warnings:
        log_warning(warning)
    try:
        uvloop.run(process.run(settings))
    except (ConfigurationError, ListenError) as error:
        raise ReleaseError(str(error)) from None
    except ClusterError as error:
        raise ReleaseError(str(error), Code.UNREACHABLE) from None


def _words(values: list[str] | None) -> list[str]:
    """A flag may be repeated, or hold several values between commas."""
    return list(dict.fromkeys(word.strip() for value in values or () for word in value.split(",") if word.strip()))


def _label_keys(values: list[str] | None) -> tuple[str, ...]:
    from rolloutgate.controller.telemetry.gate_series import label_name

    keys: dict[str, str] = {}
    for key in _words(values):
        if (other := keys.setdefault(label_name(key), key)) != key:
            raise ReleaseError(f"--metric-labels: {other!r} and {key!r} would both become {label_name(key)}")
    return tuple(keys.values())
