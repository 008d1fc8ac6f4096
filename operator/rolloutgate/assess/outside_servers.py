"""What calls to Prometheus and to notifications' destinations share: addresses, credential files and safe errors."""

import os
import re
import socket
import ssl
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import aiohttp
from yarl import URL

from rolloutgate.api.checks import HEADER_VALUE
from rolloutgate.api.text import clip
from rolloutgate.kube.kubeconfig.tls import TlsSettings

# Shorter parts of a URL's path are taken for words, such as `prometheus`, and shorter values for settings.
_SHORTEST_TOKEN_IN_PATH, _SHORTEST_TOKEN = 12, 4


class SourceError(Exception):
    """One key of a server's settings cannot be used. The text holds neither a credential nor the URL."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")
        self.key, self.cause = key, cause


class TlsContexts:
    """Makes a context only when its files have changed, since a new one opens new connections."""

    def __init__(self) -> None:
        self._last: tuple[TlsSettings, ssl.SSLContext] | None = None

    def for_files(self, url: URL, ca_file: str, cert_file: str = "", key_file: str = "") -> ssl.SSLContext:
        """Raises SourceError."""
        settings = TlsSettings(
            authority=read_file("caFile", ca_file),
            # A context for plain HTTP is never used, so it need not load the system's authorities.
            insecure=url.scheme == "http",
            certificate=read_file("certFile", cert_file),
            key=read_file("keyFile", key_file),
        )
        last = self._last
        if last is None or last[0] != settings:
            try:
                last = self._last = settings, settings.context()
            except (OSError, ValueError) as error:
                raise SourceError("caFile" if "authority" in str(error) else "certFile", str(error)) from None
        return last[1]


def parse_url(key: str, text: str, example: str) -> URL:
    with suppress(ValueError):
        url = URL(text.strip())
        if url.scheme in ("http", "https") and url.host and url.port and not re.search(r"\s", text.strip()):
            return url
    raise SourceError(key, f"it must be an address such as {example}")


def read_file(key: str, path: str) -> bytes:
    if not path:
        return b""
    # The path is left out: a token that was pasted in its place would be shown.
    try:
        content = Path(path).read_bytes() if Path(path).is_file() else None
    except OSError as error:
        raise SourceError(key, f"the file cannot be read: {error.strerror}") from None
    if content is None or not content.strip():
        raise SourceError(key, "there is no such file" if content is None else "the file is empty")
    return content


def read_line(key: str, path: str) -> str:
    with suppress(UnicodeDecodeError):
        if re.match(HEADER_VALUE, text := read_file(key, path).decode("utf-8-sig").strip()):
            return text
    raise SourceError(key, "the file must hold one line of UTF-8 text")


def secrets_in(url: URL, headers: Collection[str]) -> set[str]:
    """Whatever in a URL, or in these values of headers, may be a token."""
    values = (*(value.rpartition(" ")[2] for value in headers), *url.query.values())
    in_query = (pair.partition("=")[2] for pair in url.raw_query_string.split("&"))
    secrets = {each for each in (*values, *in_query) if len(each) >= _SHORTEST_TOKEN}
    return secrets | {each for each in (*url.parts, *url.raw_parts) if len(each) >= _SHORTEST_TOKEN_IN_PATH}


def without_secrets(secrets: Collection[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return text


def answered(code: int) -> str:
    return f"answered {code} {HTTPStatus(code).phrase}" if code in list(HTTPStatus) else f"answered {code}"


def why_unreachable(error: Exception) -> str:
    """aiohttp's own words can hold the URL, which may hold a token."""
    cause = getattr(error, "certificate_error", None) or getattr(error, "os_error", None) or error.__cause__ or error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"cannot be trusted: {clip(cause.verify_message.partition(', certificate is')[0])}. Check its caFile"
    if isinstance(cause, ssl.SSLError):
        return f"cannot be reached: TLS failed ({(cause.reason or 'no reason given').lower().replace('_', ' ')})"
    if isinstance(cause, socket.gaierror) or isinstance(error, aiohttp.ClientConnectorDNSError):
        return "cannot be reached: its host name does not resolve"
    if isinstance(cause, OSError) and cause.errno:
        return f"cannot be reached: {os.strerror(cause.errno).lower()}"
    if type(error) is aiohttp.ClientConnectionError and str(error).startswith("the proxy"):
        return "cannot be reached through the proxy that the environment names. See NO_PROXY"
    if isinstance(error, aiohttp.ClientResponseError):
        return "did not answer in HTTP. Check its url"
    return "closed the connection before it had answered"
