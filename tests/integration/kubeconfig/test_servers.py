"""Addresses, TLS and proxies, beside kubectl."""

import socket

import pytest

from tests.integration.kubeconfig.certificates import Certificate, encoded
from tests.integration.kubeconfig.rig import HOST, mounting
from tests.integration.kubeconfig.servers import front, http_proxy, server_tls, socks_proxy

CA = "certificate-authority-data"


@pytest.mark.parametrize("path", ["/k8s/clusters/c-1", "/k8s/clusters/c-1/", "/k8s/clusters/c-1?tab=nodes#top"])
def test_a_server_with_a_path(rig, path):
    cluster = rig.front(prefix="/k8s/clusters/c-1")
    rig.config({**cluster, "server": cluster["server"] + path})
    assert rig.same().name == "admin"


def test_a_server_without_a_scheme_is_plain_http_and_gets_no_token(rig):
    server = rig.serve(front(rig.api, "plain", passwords={"": rig.token("nameless")}))
    rig.config({"server": f"127.0.0.1:{server.port}"})
    assert rig.same().name == "nameless"


def test_disable_compression(rig):
    rig.config({**rig.front(), "disable-compression": True})
    assert rig.same().route == {"front", "uncompressed"}


def test_any_certificate_of_the_chain_can_be_the_authority(rig):
    middle = Certificate("intermediate", rig.authority, authority=True)
    leaf = Certificate("server", middle, hosts=["127.0.0.1"])
    other = Certificate("other", rig.authority, authority=True)
    cluster = rig.front(tls=server_tls(rig.dir, leaf, middle))
    for trusted in (rig.authority.pem, middle.pem, leaf.pem, f"# Fő tanúsítvány\n{other.pem}\n{middle.pem}"):
        rig.config({**cluster, CA: encoded(trusted)})
        assert rig.same().name == "admin"
    rig.config({**cluster, CA: encoded(other.pem)})
    assert "certificate verify failed" in rig.both_refuse()
    rig.config({**cluster, CA: encoded("not PEM")})
    assert "not a certificate" in rig.both_refuse()


def test_without_an_authority(rig):
    cluster = {"server": rig.front()["server"]}
    rig.config(cluster)
    assert "certificate verify failed" in rig.both_refuse()
    rig.config({**cluster, "insecure-skip-tls-verify": True})
    assert rig.same().name == "admin"
    rig.config(cluster)
    rig.setenv("SSL_CERT_FILE", str(rig.write("system.pem", rig.authority.pem)))
    assert rig.same().name == "admin"


@pytest.mark.parametrize("scheme", ["", "http", "socks5"])
def test_tls_server_name(rig, scheme):
    cluster = rig.front(tls=rig.tls(["inner.test"]))
    if scheme:
        port = rig.serve(http_proxy() if scheme == "http" else socks_proxy()).port
        cluster["proxy-url"] = f"{scheme}://127.0.0.1:{port}"
    rig.config({**cluster, "tls-server-name": "inner.test"})
    assert len(rig.same().route) == (2 if scheme else 1)
    rig.config(cluster)
    assert "certificate verify failed" in rig.both_refuse()


@pytest.mark.parametrize("scheme", ["http", "https", "socks5"])
def test_proxy_url_with_a_password(rig, scheme):
    kind, make = ("socks", socks_proxy) if scheme == "socks5" else ("proxy", http_proxy)
    port = rig.serve(make("ann:p@ss/word"), rig.tls() if scheme == "https" else None).port
    cluster = rig.front(host=HOST)
    rig.setenv("NO_PROXY", "*")
    rig.config({**cluster, "proxy-url": f"{scheme}://ann:p%40ss%2Fword@127.0.0.1:{port}"})
    assert rig.same().route == {f"{kind} to {HOST}", "front"}
    # On the operator's event loop too.
    assert rig.ours(under=[]).name == "admin"
    rig.config({**cluster, "proxy-url": f"{scheme}://ann:s3cret@127.0.0.1:{port}"})
    error = rig.both_refuse()
    assert f"the proxy {scheme}://127.0.0.1:{port}" in error
    assert "s3cret" not in error


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_is_down_is_named(rig, scheme):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        proxy = f"{scheme}://127.0.0.1:{unheard.getsockname()[1]}"
        rig.config({**rig.direct(), "proxy-url": proxy})
        assert f"the proxy {proxy} failed" in rig.both_refuse()


def test_proxy_url_needs_a_scheme(rig):
    rig.config({**rig.direct(), "proxy-url": f"127.0.0.1:{rig.serve(http_proxy()).port}"})
    assert "proxy-url is not a URL" in rig.both_refuse()


@pytest.mark.parametrize(
    ("variables", "kind"),
    [
        ({"HTTPS_PROXY": "127.0.0.1:{http}"}, "proxy"),
        ({"https_proxy": "localhost:{http}"}, "proxy"),
        ({"HTTPS_PROXY": "socks5://127.0.0.1:{socks}", "https_proxy": "http://127.0.0.1:{http}"}, "socks"),
        ({"HTTPS_PROXY": "", "https_proxy": "socks5://127.0.0.1:{socks}"}, "socks"),
    ],
)
def test_proxy_variables(rig, variables, kind):
    ports = {"http": rig.serve(http_proxy()).port, "socks": rig.serve(socks_proxy()).port}
    for name, value in variables.items():
        rig.setenv(name, value.format(**ports))
    rig.config(rig.front(host=HOST))
    assert rig.same().route == {f"{kind} to {HOST}", "front"}
    rig.config(rig.front())
    assert rig.same().route == {"front"}


def test_http_proxy_serves_a_plain_server(rig):
    server = rig.serve(front(rig.api, "plain", passwords={"": rig.token("ann")}))
    rig.setenv("HTTP_PROXY", f"ann:word@127.0.0.1:{rig.serve(http_proxy('ann:word')).port}")
    rig.config({"server": f"{HOST}:{server.port}"})
    assert rig.same().route == {f"proxy to {HOST}", "plain"}


@pytest.mark.parametrize(
    ("no_proxy", "proxied"),
    [
        ("*.cluster.test", False),
        ("other.test, API.cluster.test:{port}", False),
        ("other.test,*", False),
        ("api.cluster.test:1,.api.cluster.test,luster.test,api.*,127.0.0.0/8", True),
    ],
)
def test_no_proxy(rig, no_proxy, proxied):
    cluster = rig.front(host=HOST)
    rig.config(cluster)
    rig.setenv("HTTPS_PROXY", rig.serve(http_proxy()).url)
    rig.setenv("NO_PROXY", no_proxy.format(port=cluster["server"].rpartition(":")[2]))
    under = mounting(f"mount --bind {rig.write('hosts', f'127.0.0.1 {HOST}')} /etc/hosts")
    assert rig.same(under=under).route == ({"front", f"proxy to {HOST}"} if proxied else {"front"})
