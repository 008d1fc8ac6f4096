"""A Prometheus source's address and credentials. Their files are read for each query, so they may rotate."""

import ssl
from typing import NamedTuple

from yarl import URL

from rolloutgate.api.config import PrometheusSource
from rolloutgate.assess.outside_servers import SourceError, TlsContexts, parse_url, read_line, secrets_in
from rolloutgate.kube.kubeconfig.proxies import basic_authorization

_QUERY_PATH = "/api/v1/query"


class Login(NamedTuple):
    """What one query is sent with."""

    headers: dict[str, str]
    tls: ssl.SSLContext
    # What must be taken out of any text that the server sends back.
    secrets: frozenset[str]


class SourceLogin:
    """Raises SourceError for settings that contradict each other."""

    def __init__(self, source: PrometheusSource) -> None:
        self._source, self._given_url = source, parse_url("url", source.url, "http://prometheus.monitoring:9090")
        _check_keys(source, self._given_url)
        prefix = self._given_url.raw_path.rstrip("/").removesuffix(_QUERY_PATH).removesuffix("/api/v1")
        self.url = self._given_url.origin().with_path(prefix + _QUERY_PATH, encoded=True)
        self.parameters = self._given_url.query
        self._tls = TlsContexts()

    def read(self) -> Login:
        """Blocks while it reads files. Raises SourceError."""
        source, url = self._source, self._given_url
        headers, secret = dict(source.headers), ""
        if source.bearer_token_file:
            secret = read_line("bearerTokenFile", source.bearer_token_file)
            headers["Authorization"] = f"Bearer {secret}"
        elif basic := source.basic_auth:
            secret = basic.password or read_line("basicAuth.passwordFile", basic.password_file)
            headers["Authorization"] = basic_authorization(basic.username, secret)
        elif url.user or url.password:
            secret = url.password or url.user or ""
            headers["Authorization"] = basic_authorization(url.user or "", url.password or "")
        tls = self._tls.for_files(url, source.ca_file, source.cert_file, source.key_file)
        return Login(headers, tls, frozenset({*secrets_in(url, headers.values()), secret} - {""}))


def _check_keys(source: PrometheusSource, url: URL) -> None:
    logins = {
        "bearerTokenFile": source.bearer_token_file,
        "basicAuth": source.basic_auth,
        "headers.Authorization": "authorization" in map(str.lower, source.headers),
        "the user in url": url.user or url.password,
    }
    if len(given := [key for key, value in logins.items() if value]) > 1:
        raise SourceError(given[0], f"it cannot go with {given[1]}. Keep one")
    if (basic := source.basic_auth) and bool(basic.password) == bool(basic.password_file):
        raise SourceError("basicAuth", "set exactly one of passwordFile and password")
    if bool(source.cert_file) != bool(source.key_file):
        raise SourceError("keyFile" if source.cert_file else "certFile", "it is missing. Set both certFile and keyFile")
    if url.scheme == "http" and (source.ca_file or source.cert_file):
        raise SourceError("caFile" if source.ca_file else "certFile", "it needs a url that begins with https://")
    if source.namespace_parameter in ("query", "time", "timeout"):
        raise SourceError("namespaceParameter", f"{source.namespace_parameter} has a meaning of its own in the API")
