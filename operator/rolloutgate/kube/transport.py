"""HTTP sessions that reach the API server as the credentials say: TLS, proxy and identity."""

from collections.abc import Callable, Mapping, Sequence

import aiohttp
from aiohttp import ClientHandlerType, ClientMiddlewareType, ClientRequest, ClientResponse
from yarl import URL

from rolloutgate.kube.credentials import Credentials
from rolloutgate.kube.routes import Route

# Told of every request: its verb, and its status code, which is 0 if no answer came.
Observer = Callable[[str, int], None]


def open_session(
    credentials: Credentials,
    observer: Observer,
    headers: Mapping[str, str],
    middlewares: Sequence[ClientMiddlewareType],
    response_class: type[ClientResponse],
) -> aiohttp.ClientSession:
    """A session whose requests are signed and counted."""
    route = Route(URL(credentials.proxy) if credentials.proxy else None)
    if credentials.disable_compression:
        headers = {**headers, "Accept-Encoding": "identity"}

    async def sign(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
        request.server_hostname = credentials.server_name
        verb, renewed = verb_of(request), False
        while True:
            if authorization := await credentials.authorization():
                request.headers["Authorization"] = authorization
            elif renewed:
                request.headers.popall("Authorization", None)
            tls = credentials.tls
            try:
                response = await route.send(request, send, tls)
            except (aiohttp.ClientError, OSError):
                observer(verb, 0)
                raise
            observer(verb, response.status)
            if response.status != 401 or renewed or not await credentials.rejected(authorization, tls):
                return response
            response.close()
            renewed = True

    return route.session(
        headers=[*headers.items(), *credentials.act_as.headers()],
        cookie_jar=aiohttp.DummyCookieJar(),
        middlewares=(*middlewares, sign),
        response_class=response_class,
        read_bufsize=2**18,
    )


def verb_of(request: ClientRequest) -> str:
    if request.method == "GET":
        query = request.url.query
        return "watch" if "watch" in query else "list" if "limit" in query else "get"
    return {"POST": "create", "PUT": "update"}.get(request.method, request.method.lower())
