"""Certificates: whom we trust, and what we present."""

import base64
import os
import re
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----[\sA-Za-z0-9+/=]+-----END CERTIFICATE-----")


class TlsSettings(NamedTuple):
    """What a TLS context is made from, in PEM. With no authority, those of the system are trusted."""

    authority: bytes = b""
    insecure: bool = False
    certificate: bytes = b""
    key: bytes = b""

    def context(self) -> ssl.SSLContext:
        """Raises OSError or ValueError."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        # As in Go, any certificate that is given is trusted, even an intermediate one or the server's own.
        context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        if self.insecure:
            context.check_hostname = False
            context.verify_mode = ssl.CERT_NONE
        elif self.authority:
            try:
                context.load_verify_locations(cadata=b"\n".join(_CERTIFICATE.findall(self.authority)).decode())
            except (ssl.SSLError, ValueError):
                raise ValueError("the certificate authority is not a certificate in PEM") from None
        else:
            context.load_default_certs()
        if self.certificate:
            try:
                with _as_file(self.certificate + b"\n" + self.key) as path:
                    context.load_cert_chain(path)
            except ssl.SSLError as error:
                why = f" ({error.reason})" if error.reason else ""
                raise ValueError(f"the client certificate and key are not a usable pair in PEM{why}") from None
        return context


def read_pem(data: str, path: str, field: str) -> bytes:
    """The content of a field such as client-key-data, or else of the file that client-key names."""
    if not data:
        return Path(path).read_bytes() if path else b""
    try:
        return base64.b64decode(data)
    except ValueError:
        raise ValueError(f"{field}-data is not base64") from None


@contextmanager
def _as_file(content: bytes) -> Iterator[str]:
    """`ssl` reads keys only from files. One in memory keeps the key off the disk, which may also be read-only."""
    if hasattr(os, "memfd_create") and os.path.isdir("/proc/self/fd"):
        with open(os.memfd_create("key"), "wb") as file:
            file.write(content)
            file.flush()
            yield f"/proc/self/fd/{file.fileno()}"
    else:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "key")).write_bytes(content)
            yield str(path)
