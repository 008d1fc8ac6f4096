"""Throwaway certificates."""

import base64
import ipaddress
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def encoded(text):
    """As in a field whose name ends in -data."""
    return base64.b64encode(text.encode()).decode()


class Certificate:
    """A certificate and its key. With no issuer it signs itself."""

    def __init__(self, name, issuer=None, *, authority=False, hosts=(), lasts=3600):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
        issuer, now = issuer or self, datetime.now(UTC)
        self.expiry = now + timedelta(seconds=lasts)
        builder = x509.CertificateBuilder(
            issuer._name,
            self._name,
            self._key.public_key(),
            x509.random_serial_number(),
            now - timedelta(1),
            self.expiry,
        ).add_extension(x509.BasicConstraints(authority, None), critical=True)
        if hosts:
            names = [x509.IPAddress(ipaddress.ip_address(h)) if h[0].isdigit() else x509.DNSName(h) for h in hosts]
            builder = builder.add_extension(x509.SubjectAlternativeName(names), critical=False)
        pem = serialization.Encoding.PEM
        self.pem = builder.sign(issuer._key, hashes.SHA256()).public_bytes(pem).decode()
        self.key = self._key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        ).decode()
