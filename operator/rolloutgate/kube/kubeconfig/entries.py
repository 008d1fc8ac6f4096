"""A kubeconfig's contexts, clusters and users as types."""

import os
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import field


class Context(msgspec.Struct, frozen=True):
    """An entry of `contexts`."""

    cluster: str = ""
    user: str = ""
    namespace: str = ""


class Extension(msgspec.Struct, frozen=True):
    """Settings for another program."""

    name: str = ""
    extension: Any = None


class Cluster(msgspec.Struct, frozen=True, rename="kebab"):
    """An entry of `clusters`."""

    server: str = ""
    tls_server_name: str = ""
    insecure_skip_tls_verify: bool = False
    certificate_authority: str = ""
    certificate_authority_data: str = ""
    proxy_url: str = ""
    disable_compression: bool = False
    extensions: tuple[Extension, ...] = ()

    def relative_to(self, folder: Path) -> Self:
        return msgspec.structs.replace(self, certificate_authority=_join(folder, self.certificate_authority))


class Variable(msgspec.Struct, frozen=True):
    """An environment variable for a credential plugin."""

    name: str = ""
    value: str = ""


class Plugin(msgspec.Struct, frozen=True, rename="camel"):
    """A user's `exec`: a program that prints credentials."""

    command: str = ""
    args: tuple[str, ...] = ()
    env: tuple[Variable, ...] = ()
    api_version: str = ""
    install_hint: str = ""
    provide_cluster_info: bool = False
    interactive_mode: str = ""


class AuthProvider(msgspec.Struct, frozen=True):
    """A user's `auth-provider`, the forerunner of credential plugins."""

    name: str = ""
    config: dict[str, str] = {}


class User(msgspec.Struct, frozen=True, rename="kebab"):
    """An entry of `users`."""

    client_certificate: str = ""
    client_certificate_data: str = ""
    client_key: str = ""
    client_key_data: str = ""
    token: str = ""
    token_file: str = field(name="tokenFile", default="")
    username: str = ""
    password: str = ""
    auth_provider: AuthProvider | None = None
    plugin: Plugin | None = field(name="exec", default=None)
    as_user: str = field(name="as", default="")
    as_uid: str = ""
    as_groups: tuple[str, ...] = ()
    as_user_extra: dict[str, tuple[str, ...]] = {}

    def relative_to(self, folder: Path) -> Self:
        plugin = self.plugin
        # A bare command is looked up in PATH.
        if plugin and os.path.dirname(plugin.command):
            plugin = msgspec.structs.replace(plugin, command=_join(folder, plugin.command))
        return msgspec.structs.replace(
            self,
            client_certificate=_join(folder, self.client_certificate),
            client_key=_join(folder, self.client_key),
            token_file=_join(folder, self.token_file),
            plugin=plugin,
        )


def _join(folder: Path, path: str) -> str:
    return path and (path if os.path.isabs(path) else os.path.normpath(folder / path))
