"""Turning a kubeconfig's user into what a request carries: an Authorization header, and a client certificate."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rolloutgate.kube.kubeconfig import oidc
from rolloutgate.kube.kubeconfig.entries import AuthProvider, Plugin, User
from rolloutgate.kube.kubeconfig.plugin import run_plugin
from rolloutgate.kube.kubeconfig.proxies import basic_authorization
from rolloutgate.kube.kubeconfig.selection import Selection
from rolloutgate.kube.kubeconfig.tls import TlsSettings, read_pem

_REREAD_SECONDS = 60


class Login(NamedTuple):
    """Credentials, and how long they serve."""

    authorization: str
    tls: TlsSettings
    # Seconds until they should be obtained again, and for how many more they are good after that.
    renew_in: float = _REREAD_SECONDS
    spare: float = 0


class Authenticator:
    """Obtains credentials in kubectl's order: a token or password, an auth-provider, a certificate, then a plugin."""

    def __init__(self) -> None:
        # The oidc settings as last read, and as refreshed since. The file may be read-only, or a pipe.
        self._oidc_read: Mapping[str, str] = {}
        self._oidc: Mapping[str, str] = {}

    async def log_in(self, selection: Selection) -> Login:
        """Raises OSError or ValueError for a mistake in the kubeconfig, and UnreachableError if a plugin fails."""
        user, tls = selection.user, _tls_settings(selection)
        if token := _static_token(user):
            return Login(_bearer(token), tls)
        if user.username:
            return Login(basic_authorization(user.username, user.password), tls)
        provider = user.auth_provider
        if provider and provider.name == "oidc":
            return await self._from_oidc(provider, selection, tls)
        if provider and provider.name == "gcp":
            return Login(_bearer(await _gcp_token(provider)), tls)
        if tls.certificate:
            return Login("", tls)
        if user.plugin:
            return await _from_plugin(user.plugin, selection, tls)
        if provider:
            raise ValueError(f"the auth-provider {provider.name} is not supported. Use a credential plugin")
        if user.token_file:
            raise ValueError(f"the token file {user.token_file} is empty")
        return Login("", tls)

    async def _from_oidc(self, provider: AuthProvider, selection: Selection, tls: TlsSettings) -> Login:
        if provider.config != self._oidc_read:
            self._oidc = self._oidc_read = provider.config
        if oidc.seconds_left(self._oidc.get("id-token", "")) <= 0:
            tokens = await oidc.refresh(self._oidc)
            self._oidc = {**self._oidc, **tokens}
            if selection.user_file and selection.user_file.is_file():
                oidc.save(selection.user_file, selection.user_name, tokens)
        token = self._oidc["id-token"]
        return Login(_bearer(token), tls, min(oidc.seconds_left(token), _REREAD_SECONDS))


def _tls_settings(selection: Selection) -> TlsSettings:
    cluster, user = selection.cluster, selection.user
    if selection.server.scheme != "https":
        return TlsSettings()
    authority = read_pem(cluster.certificate_authority_data, cluster.certificate_authority, "certificate-authority")
    certificate = read_pem(user.client_certificate_data, user.client_certificate, "client-certificate")
    key = read_pem(user.client_key_data, user.client_key, "client-key") if certificate else b""
    if user.client_certificate and not certificate:
        raise ValueError(f"the client certificate {user.client_certificate} is empty")
    if certificate and b"PRIVATE KEY" not in certificate + key:
        raise ValueError("the client certificate has no key in PEM. Set client-key or client-key-data")
    return TlsSettings(authority, cluster.insecure_skip_tls_verify, certificate, key)


def _static_token(user: User) -> str:
    """The file comes first, since it is the one that is rotated."""
    try:
        return (Path(user.token_file).read_text().strip() if user.token_file else "") or user.token
    except OSError:
        if user.token:
            return user.token
        raise


def _bearer(token: str) -> str:
    if not token.strip().isprintable():
        raise ValueError("the token has a line break or a control character in it")
    return f"Bearer {token.strip()}" if token else ""


async def _from_plugin(plugin: Plugin, selection: Selection, tls: TlsSettings) -> Login:
    status = await run_plugin(plugin, selection.cluster, tls.authority)
    tls = tls._replace(certificate=status.client_certificate_data.encode(), key=status.client_key_data.encode())
    if not status.expiration_timestamp:
        # A plugin may prompt, so one that names no expiry runs again only after a 401.
        return Login(_bearer(status.token), tls, math.inf)
    left = (status.expiration_timestamp - datetime.now(UTC)).total_seconds()
    early = min(max(left, 0) / 5, 60)
    return Login(_bearer(status.token), tls, left - early, spare=early / 2)


async def _gcp_token(provider: AuthProvider) -> str:
    # Slow to import, and seldom needed.
    from kubernetes.aio.config.kube_config import KubeConfigLoader

    kubeconfig = {
        "contexts": [{"name": "gcp", "context": {"cluster": "gcp", "user": "gcp"}}],
        "clusters": [{"name": "gcp", "cluster": {}}],
        "users": [{"name": "gcp", "user": {"auth-provider": {"name": "gcp", "config": dict(provider.config)}}}],
    }
    try:
        header: str = await KubeConfigLoader(kubeconfig, "gcp").load_gcp_token()
    except Exception as error:  # The loader lets through whatever gcloud's output causes.
        raise ValueError(f"the gcp auth-provider failed: {error}") from error
    return header.removeprefix("Bearer ")
