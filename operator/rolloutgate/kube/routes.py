"""How a request gets to its server: directly, or through an HTTP or SOCKS5 proxy, with a TLS context of its own."""

import asyncio
from ssl import SSLContext
from typing import Any, NamedTuple

import aiohttp
from aiohttp import ClientHandlerType, ClientRequest, ClientResponse
from aiohttp.client_proto import ResponseHandler
from aiohttp.client_reqrep import ConnectionKey
from multidict import CIMultiDict
from yarl import URL

from rolloutgate.kube.kubeconfig.proxies import SOCKS_SCHEMES, basic_authorization

_SOCKS_PORT = 1080


class _Request(ClientRequest):
    """A request whose TLS context can be set just before it is sent.

    Connections are pooled by context, so one that was opened with an earlier client certificate is not used again.
    """

    tls: SSLContext | bool = True

    @property
    def ssl(self) -> SSLContext | bool:
        return self.tls

    @property
    def connection_key(self) -> ConnectionKey:
        return super().connection_key._replace(ssl=self.tls)


class _SocksConnector(aiohttp.BaseConnector):
    """Connects through a SOCKS5 proxy, which also resolves the name. That of aiohttp-socks loses tls-server-name."""

    def __init__(self, proxy: URL) -> None:
        super().__init__(limit=0)
        self._proxy = proxy

    async def _create_connection(self, req: ClientRequest, traces: Any, timeout: Any) -> ResponseHandler:
        # Imported here to keep the start of every other command quick.
        from python_socks import ProxyError, ProxyType
        from python_socks.async_.asyncio import Proxy

        url = self._proxy
        proxy = Proxy(ProxyType.SOCKS5, url.raw_host or "", url.port or _SOCKS_PORT, url.user, url.password, rdns=True)
        try:
            tunnel = await proxy.connect(req.host, req.port or 0)
        except (ProxyError, OSError, ValueError) as error:
            raise aiohttp.ClientConnectionError(f"the proxy {url.origin()} failed: {error}") from None
        secure: dict[str, Any] = {"ssl": req.ssl, "server_hostname": (req.server_hostname or req.host).rstrip(".")}
        try:
            loop = asyncio.get_running_loop()
            _, protocol = await loop.create_connection(self._factory, sock=tunnel, **(secure if req.is_ssl() else {}))
        except OSError as error:
            tunnel.close()
            raise aiohttp.ClientConnectorError(req.connection_key, error) from error
        return protocol


class Route(NamedTuple):
    """The way to a server. Requests of its `session` must pass through `send`, in the last middleware."""

    proxy: URL | None

    def session(self, **options: Any) -> aiohttp.ClientSession:
        connector: aiohttp.BaseConnector
        if self.proxy and self.proxy.scheme in SOCKS_SCHEMES:
            connector, proxy = _SocksConnector(self.proxy), None
        else:
            # Without its password, which aiohttp would repeat in errors.
            connector, proxy = aiohttp.TCPConnector(limit=0), self.proxy and self.proxy.origin()
        return aiohttp.ClientSession(connector=connector, proxy=proxy, request_class=_Request, **options)

    async def send(self, request: ClientRequest, handler: ClientHandlerType, tls: SSLContext) -> ClientResponse:
        assert isinstance(request, _Request)
        request.tls = tls
        if request.proxy and self.proxy and (self.proxy.user or self.proxy.password):
            header = {"Proxy-Authorization": basic_authorization(self.proxy.user or "", self.proxy.password or "")}
            if request.is_ssl():
                request.proxy_headers = CIMultiDict(header)
            else:
                request.headers.update(header)
        try:
            return await handler(request)
        except aiohttp.ClientHttpProxyError as error:
            words = f"the proxy {request.proxy} answered {error.status} {error.message}"
            raise aiohttp.ClientConnectionError(words) from None
        except aiohttp.ClientProxyConnectionError as error:
            raise aiohttp.ClientConnectionError(f"the proxy {request.proxy} failed: {error.os_error}") from None
