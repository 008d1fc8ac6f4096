"""Where the API server is and who we are, from a kubeconfig or the pod's service account, kept fresh."""

import asyncio
import logging
import os
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from yarl import URL

from rolloutgate.api.text import clip
from rolloutgate.kube.errors import ClusterError, ConfigurationError
from rolloutgate.kube.kubeconfig import pod
from rolloutgate.kube.kubeconfig.files import Files, Merged
from rolloutgate.kube.kubeconfig.impersonation import Impersonation, combine
from rolloutgate.kube.kubeconfig.login import Authenticator
from rolloutgate.kube.kubeconfig.proxies import choose_proxy
from rolloutgate.kube.kubeconfig.selection import Selection, find_context, select
from rolloutgate.kube.kubeconfig.tls import TlsSettings

_MIN_RENEWAL_GAP_SECONDS = 1
_RETRY_SECONDS = 5
# Requests wait for the renewal of expired credentials, so a plugin that hangs must not hang them for good.
_RENEWAL_SECONDS = 120

logger = logging.getLogger(__name__)


class Credentials:
    """The address of an API server, and the token or certificate for it, which is renewed when it is due.

    The server, the context and whom to act as are fixed by `load`, whatever happens to the kubeconfig afterwards.
    They may be used in one event loop after another.
    """

    server: URL
    # Where kubectl would look without --namespace.
    namespace: str
    # The service account's namespace if that is who we are, and otherwise the context's or "default".
    home_namespace: str
    server_name: str | None
    proxy: str | None
    disable_compression: bool
    _selection: Selection

    def __init__(self, kubeconfig: str | None, context: str | None) -> None:
        # Replaced whenever a certificate changes.
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.act_as = self._act_as_flags = Impersonation()
        self._kubeconfig, self._context = kubeconfig, context or ""
        self._files = Files(kubeconfig)
        self._from_pod = False
        self._authenticator = Authenticator()
        self._authorization = ""
        self._tls_settings: TlsSettings | None = None
        self._read_at = self._renew_at = self._expires_at = 0.0
        self._renewal: asyncio.Task[None] | None = None

    @classmethod
    async def load(
        cls, kubeconfig: str | Path | None = None, context: str | None = None, act_as: Impersonation | None = None
    ) -> Self:
        """Looks where kubectl does: the given file, $KUBECONFIG, ~/.kube/config, then the pod's service account."""
        self = cls(str(kubeconfig) if kubeconfig else None, context)
        self._act_as_flags = act_as or self._act_as_flags
        with self._naming_the_source():
            self._choose(await self._files.read())
        self.server, cluster = self._selection.server, self._selection.cluster
        self.server_name, self.disable_compression = cluster.tls_server_name or None, cluster.disable_compression
        try:
            self.act_as = combine(self._act_as_flags, self._selection.user)
            # A pod's proxy variables are meant for the world outside its cluster.
            proxy = choose_proxy(self.server, cluster.proxy_url, {} if self._from_pod else os.environ)
        except ValueError as error:
            raise ConfigurationError(str(error)) from None
        self.proxy = str(proxy) if proxy else None
        await self._log_in()
        return self

    async def authorization(self) -> str:
        """The value of the Authorization header. Empty where a client certificate says who we are.

        It also brings `tls` up to date.
        """
        if time.monotonic() >= self._renew_at:
            renewal = self._start_renewal()
            if time.monotonic() >= self._expires_at:
                await asyncio.shield(renewal)
        return self._authorization

    async def rejected(self, authorization: str, tls: ssl.SSLContext | None = None) -> bool:
        """The server answered 401 to this header and TLS context. Returns whether there are now others to try."""
        used = (authorization, tls or self.tls)
        if used == (self._authorization, self.tls) and time.monotonic() - self._read_at >= _MIN_RENEWAL_GAP_SECONDS:
            await asyncio.shield(self._start_renewal())
        return used != (self._authorization, self.tls)

    def _choose(self, merged: Merged | None) -> None:
        if merged is None and (self._kubeconfig or self._context or "KUBERNETES_SERVICE_HOST" not in os.environ):
            where = clip(self._files.name)
            raise ConfigurationError(f"there is no kubeconfig at {where}. Pass --kubeconfig, or set KUBECONFIG")
        files = merged or Merged()
        self._context = self._context or files.current_context
        context = find_context(files, self._context)
        self._from_pod = merged is None or (pod.in_pod() and not context.cluster and not context.user)
        self._selection = pod.service_account() if self._from_pod else select(files, self._context)
        self.home_namespace = context.namespace or (pod.account_namespace() if self._from_pod else "default")
        self.namespace = context.namespace or "default"
        if not context.namespace and pod.in_pod():
            self.namespace = os.environ.get("POD_NAMESPACE") or pod.account_namespace()

    async def _log_in(self) -> None:
        with self._naming_the_source():
            login = await self._authenticator.log_in(self._selection)
            if login.tls != self._tls_settings:
                self.tls, self._tls_settings = login.tls.context(), login.tls
        self._authorization = login.authorization
        self._read_at = time.monotonic()
        self._renew_at = self._read_at + max(login.renew_in, _MIN_RENEWAL_GAP_SECONDS)
        self._expires_at = self._renew_at + login.spare

    def _start_renewal(self) -> asyncio.Task[None]:
        """One task serves all requests and outlives them, since a person may take longer than a request's timeout."""
        if not self._renewal or self._renewal.done():
            self._renewal = asyncio.create_task(self._renew())
        return self._renewal

    async def _renew(self) -> None:
        try:
            async with asyncio.timeout(_RENEWAL_SECONDS):
                await self._reread()
                await self._log_in()
        except (ClusterError, TimeoutError) as error:
            logger.warning("Keeping the present credentials: %s", str(error) or "the plugin did not answer")
            self._read_at = time.monotonic()
            self._renew_at = self._read_at + _RETRY_SECONDS

    async def _reread(self) -> None:
        """Takes up new secrets in the kubeconfig, unless they are for another server or user."""
        if self._from_pod:
            return
        try:
            with self._naming_the_source():
                if not (merged := await self._files.read()):
                    raise ValueError("it is gone")
                selection = select(merged, self._context)
                present = (self.server, self._selection.user_name, self.act_as)
                if (selection.server, selection.user_name, combine(self._act_as_flags, selection.user)) != present:
                    raise ValueError(f"context {self._context} now has another server or user")
            self._selection = selection
        except ConfigurationError as error:
            logger.warning("Keeping the kubeconfig as it was: %s", error)

    @contextmanager
    def _naming_the_source(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            source = "the pod's service account" if self._from_pod else f"kubeconfig {clip(self._files.name)}"
            words = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
            raise ConfigurationError(f"cannot use {source}: {clip(str(words))}") from error
