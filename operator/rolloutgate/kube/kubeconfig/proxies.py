"""Which proxy leads to a server, by the rules of Go's net/http. Python's own differ in most details."""

import base64
import ipaddress
from collections.abc import Mapping
from contextlib import suppress

from yarl import URL

SOCKS_SCHEMES = ("socks5", "socks5h")
_Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def choose_proxy(server: URL, proxy_url: str, environment: Mapping[str, str]) -> URL | None:
    """A cluster's proxy-url always applies. Failing that, HTTPS_PROXY or HTTP_PROXY may. Raises ValueError."""
    if proxy_url:
        return _parse(proxy_url, "proxy-url")
    name = f"{server.scheme.upper()}_PROXY"
    value = _variable(environment, name)
    if not value or _is_direct(server, _variable(environment, "NO_PROXY")):
        return None
    return _parse(value if "://" in value else f"http://{value}", name)


def basic_authorization(user: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()


def _variable(environment: Mapping[str, str], name: str) -> str:
    return environment.get(name) or environment.get(name.lower(), "")


def _parse(value: str, source: str) -> URL:
    with suppress(ValueError):
        url = URL(value)
        if url.scheme in ("http", "https", *SOCKS_SCHEMES) and url.host:
            return url
    # The value is not quoted, as it may hold a password.
    raise ValueError(f"{source} is not a URL that begins with http://, https:// or socks5://")


def _is_direct(server: URL, no_proxy: str) -> bool:
    host = server.raw_host or ""
    address = _address(host)
    if host == "localhost" or (address and address.is_loopback):
        return True
    return any(_matches(rule.strip().lower(), host, address, str(server.port)) for rule in no_proxy.split(","))


def _matches(rule: str, host: str, address: _Address | None, port: str) -> bool:
    if rule == "*":
        return True
    if "/" in rule:
        with suppress(ValueError):
            return address is not None and address in ipaddress.ip_network(rule, strict=False)
        return False
    name, rule_port = _split_port(rule)
    if not name or rule_port not in ("", port):
        return False
    if address:
        return address == _address(name)
    if not name.isascii():
        with suppress(UnicodeError):
            name = ".".join(label.encode("idna").decode() for label in name.split("."))
    if name.startswith((".", "*.")):
        return host.endswith(name.removeprefix("*"))
    return host == name or host.endswith(f".{name}")


def _split_port(rule: str) -> tuple[str, str]:
    if rule.startswith("[") and "]:" in rule:
        name, _, port = rule[1:].partition("]:")
    elif rule.count(":") == 1:
        name, _, port = rule.partition(":")
    else:
        name, port = rule, ""
    return name, port


def _address(host: str) -> _Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
