"""Running a credential plugin, by the protocol of client.authentication.k8s.io."""

import base64
import json
import os
import shutil
import subprocess
from datetime import datetime
from typing import Annotated

import msgspec

from rolloutgate.api.text import clip
from rolloutgate.kube.errors import UnreachableError
from rolloutgate.kube.kubeconfig.blocking import in_thread
from rolloutgate.kube.kubeconfig.documents import convert, parse
from rolloutgate.kube.kubeconfig.entries import Cluster, Plugin

_EXTENSION = "client.authentication.k8s.io/exec"


class PluginStatus(msgspec.Struct, frozen=True, rename="camel"):
    """The credentials that a plugin gives."""

    token: str = ""
    client_certificate_data: str = ""
    client_key_data: str = ""
    expiration_timestamp: Annotated[datetime, msgspec.Meta(tz=True)] | None = None


class _ExecCredential(msgspec.Struct, frozen=True, rename="camel"):
    """What a plugin prints."""

    api_version: str = ""
    status: PluginStatus = PluginStatus()


async def run_plugin(plugin: Plugin, cluster: Cluster, authority: bytes) -> PluginStatus:
    """Raises UnreachableError. The plugin shares our standard error, where it may prompt or say what went wrong."""
    try:
        return _read_answer(await _run(plugin, cluster, authority), plugin.api_version)
    except (OSError, ValueError) as error:
        raise UnreachableError(f"the kubeconfig's credential plugin failed: {clip(str(error), 600)}") from None


async def _run(plugin: Plugin, cluster: Cluster, authority: bytes) -> bytes:
    if not (plugin.command and plugin.api_version and all(each.name for each in plugin.env)):
        raise ValueError("exec needs a command, an apiVersion, and a name for each variable in env")
    interactive = _is_interactive(plugin.interactive_mode or "IfAvailable")
    spec: dict[str, object] = {"interactive": interactive}
    if plugin.provide_cluster_info:
        spec["cluster"] = _cluster_info(cluster, authority)
    request = {"kind": "ExecCredential", "apiVersion": plugin.api_version, "spec": spec}
    environment = {**os.environ, **{each.name: each.value for each in plugin.env}}
    try:
        environment["KUBERNETES_EXEC_INFO"] = json.dumps(request, separators=(",", ":"))
    except (TypeError, RecursionError):
        raise ValueError(f"the cluster's extension {_EXTENSION} cannot be written as JSON") from None
    try:
        process = subprocess.Popen(
            # Our own PATH comes before one that the kubeconfig gives the plugin.
            [shutil.which(plugin.command) or plugin.command, *plugin.args],
            env=environment,
            stdin=None if interactive else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
    except FileNotFoundError:
        raise ValueError(f"{plugin.command} was not found. {plugin.install_hint}") from None
    try:
        output, _ = await in_thread(process.communicate)
    finally:
        process.kill()
    if process.returncode:
        raise ValueError(f"{plugin.command} exited with code {process.returncode}")
    return output


def _is_interactive(mode: str) -> bool:
    """Only a terminal is handed to a plugin. It could otherwise consume the manifests that are piped to us."""
    if mode not in ("Never", "IfAvailable", "Always"):
        raise ValueError(f"interactiveMode is {mode}, and must be Never, IfAvailable or Always")
    if mode == "Always" and not os.isatty(0):
        raise ValueError("its interactiveMode is Always, and standard input is not a terminal")
    return mode != "Never" and os.isatty(0)


def _cluster_info(cluster: Cluster, authority: bytes) -> dict[str, object]:
    fields = {
        "server": cluster.server,
        "tls-server-name": cluster.tls_server_name,
        "insecure-skip-tls-verify": cluster.insecure_skip_tls_verify,
        "certificate-authority-data": base64.b64encode(authority).decode(),
        "proxy-url": cluster.proxy_url,
        "disable-compression": cluster.disable_compression,
    }
    config = next((each.extension for each in cluster.extensions if each.name == _EXTENSION), None)
    return {**{name: value for name, value in fields.items() if value}, "config": config}


def _read_answer(output: bytes, api_version: str) -> PluginStatus:
    try:
        document = parse(output)
    except ValueError:
        document = None
    if not isinstance(document, dict):
        raise ValueError("what it printed is not an ExecCredential")
    answer = convert(document, _ExecCredential, "what it printed")
    status = answer.status
    if answer.api_version != api_version:
        raise ValueError(f"it answered in {answer.api_version or 'no apiVersion'}, and was asked in {api_version}")
    if bool(status.client_certificate_data) != bool(status.client_key_data):
        raise ValueError("it gave only one of clientCertificateData and clientKeyData")
    if not status.token and not status.client_certificate_data:
        raise ValueError("it gave neither a token nor a certificate")
    return status
