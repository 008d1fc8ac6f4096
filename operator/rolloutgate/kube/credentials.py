"""Where the API server is and who we are, from a kubeconfig or the pod's service account, kept fresh."""

import asyncio
import ipaddress
import logging
import math
import os
import ssl
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from kubernetes.aio import config
from kubernetes.aio.client import Configuration
from yarl import URL

from rolloutgate.judge.fields import clip
from rolloutgate.kube.errors import ConfigurationError, UnreachableError

_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_REREAD_SECONDS = 60
_LEAST_GAP_SECONDS = 1
# Every request waits for a renewal, so a plugin that hangs must not hang them for good.
_RENEWAL_SECONDS = 120

logger = logging.getLogger(__name__)


class Impersonation(NamedTuple):
    """Whom to act as: kubectl's --as and --as-group. Empty fields are left to the kubeconfig."""

    user: str = ""
    groups: tuple[str, ...] = ()

    def headers(self) -> list[tuple[str, str]]:
        user = [("Impersonate-User", self.user)] if self.user else []
        return [*user, *(("Impersonate-Group", group) for group in self.groups)]


class Credentials:
    """The server and context are fixed by `load`, whatever happens to the kubeconfig afterwards."""

    server: URL
    # The context's namespace, or the pod's.
    namespace: str
    server_name: str | None
    proxy: str | None

    def __init__(self, kubeconfig: str | None, context: str | None) -> None:
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._kubeconfig, self._context = kubeconfig, context
        self.act_as = Impersonation()
        self._authorization = ""
        self._read_at = self._due = 0.0
        self._reading = asyncio.Lock()

    @classmethod
    async def load(
        cls, kubeconfig: str | Path | None = None, context: str | None = None, act_as: Impersonation | None = None
    ) -> Self:
        """Looks where kubectl does: the given file, $KUBECONFIG, ~/.kube/config, then the pod's service account."""
        paths = str(kubeconfig or os.environ.get("KUBECONFIG") or "~/.kube/config")
        exists = any(Path(path).expanduser().is_file() for path in paths.split(os.pathsep) if path)
        if not exists and (kubeconfig or context or "KUBERNETES_SERVICE_HOST" not in os.environ):
            raise ConfigurationError(f"there is no kubeconfig at {clip(paths)}. Pass --kubeconfig, or set KUBECONFIG")
        self = cls(paths if exists else None, context)
        self.act_as = act_as or self.act_as
        settings = await self._read()
        self.server = URL()
        with suppress(ValueError, TypeError):
            self.server = URL(settings.host)
        if self.server.scheme not in ("http", "https") or not self.server.host:
            raise ConfigurationError(f"the kubeconfig's server, {clip(str(settings.host))}, is not a URL")
        self.server_name = settings.tls_server_name
        self.proxy = settings.proxy or (_environment_proxy(self.server) if exists else None)
        return self

    async def authorization(self) -> str:
        """The value of the Authorization header. Empty where a client certificate says who we are."""
        if time.monotonic() >= self._due:
            await self._renew(self._read_at)
        return self._authorization

    async def rejected(self, authorization: str) -> bool:
        """The server answered 401 to this header. Returns whether there is now another to try."""
        if authorization == self._authorization and time.monotonic() - self._read_at >= _LEAST_GAP_SECONDS:
            await self._renew(self._read_at)
        return authorization != self._authorization

    async def _renew(self, last_read: float) -> None:
        async with self._reading:
            if self._read_at != last_read:
                return
            try:
                async with asyncio.timeout(_RENEWAL_SECONDS):
                    await self._read()
            except (ConfigurationError, UnreachableError, TimeoutError) as error:
                logger.warning("Keeping the present credentials: %s", str(error) or "the plugin did not answer")
                self._read_at = time.monotonic()
                self._due = self._read_at + 5

    async def _read(self) -> Any:
        settings = Configuration(host="")
        try:
            with _plugin_errors() as plugin_errors:
                lasts = await self._read_kubeconfig(settings) if self._kubeconfig else self._read_pod(settings)
            self._set_tls(settings)
            if not settings.api_key.get("BearerToken", "").strip().isprintable():
                raise ValueError("the token has a line break or a control character in it")
        except Exception as error:  # The loader lets through whatever a malformed file causes.
            source = f"kubeconfig {clip(self._kubeconfig)}" if self._kubeconfig else "the pod's service account"
            raise ConfigurationError(f"cannot use {source}: {clip(str(error))}") from error
        if plugin_errors:
            raise UnreachableError(f"the kubeconfig's credential plugin failed: {clip(plugin_errors[0])}")
        self._authorization = settings.api_key.get("BearerToken", "").strip()
        self._read_at = time.monotonic()
        self._due = self._read_at + max(lasts, _LEAST_GAP_SECONDS)
        return settings

    async def _read_kubeconfig(self, settings: Any) -> float:
        """Returns the seconds until it should be read again."""
        merged = config.kube_config.KubeConfigMerger(self._kubeconfig).config
        loader = config.kube_config.KubeConfigLoader(merged, self._context, config_base_path=None)
        context = loader.current_context
        if loader._user is None and str(loader._cluster.safe_get("server")).startswith("https"):
            raise ValueError(f"context {context['name']} names no user that the file defines")
        await loader.load_and_set(settings)
        if not self._read_at:
            self._context, self.namespace = context["name"], context["context"].get("namespace") or "default"
            if not isinstance(self.namespace, str):
                raise ValueError(f"the namespace of context {context['name']} is not text. Put it in quotes")
        if expiry := getattr(loader, "exec_plugin_expiry", None):
            left: float = (expiry - datetime.now(UTC)).total_seconds()
            return left - min(left / 5, 60)
        # A plugin may prompt, so one that names no expiry runs again only after a 401.
        return math.inf if "exec" in (loader._user or ()) else _REREAD_SECONDS

    def _read_pod(self, settings: Any) -> float:
        config.load_incluster_config(settings, try_refresh_token=False)
        self.namespace = _POD_NAMESPACE.read_text().strip()
        return _REREAD_SECONDS

    def _set_tls(self, settings: Any) -> None:
        """One context serves for good, so that a renewed certificate reaches every session."""
        if not settings.verify_ssl:
            self.tls.check_hostname = False
            self.tls.verify_mode = ssl.CERT_NONE
        elif settings.ssl_ca_cert:
            self.tls.load_verify_locations(settings.ssl_ca_cert)
        elif not self._read_at:
            self.tls.load_default_certs()
        if settings.cert_file:
            self.tls.load_cert_chain(settings.cert_file, settings.key_file)


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def _plugin_errors() -> Iterator[list[str]]:
    """The library only logs that a credential plugin failed, and goes on with no credentials."""
    collector, source = _Collector(), logging.getLogger(config.kube_config.__name__)
    source.addHandler(collector)
    try:
        yield collector.messages
    finally:
        source.removeHandler(collector)


def _environment_proxy(server: URL) -> str | None:
    """HTTPS_PROXY and NO_PROXY as kubectl reads them: loopback is never proxied, and NO_PROXY may hold networks."""
    host, proxies = server.host or "", urllib.request.getproxies_environment()
    for network in ("127.0.0.0/8", "::1", *proxies.get("no", "").split(",")):
        with suppress(ValueError):
            if ipaddress.ip_address(host) in ipaddress.ip_network(network.strip(), strict=False):
                return None
    return None if host == "localhost" or urllib.request.proxy_bypass(host) else proxies.get(server.scheme)
