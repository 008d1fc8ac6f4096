"""The pure parts of reading a kubeconfig. tests/integration/kubeconfig holds them against kubectl."""

import json
import resource
from pathlib import Path

import pytest
import yaml
from yarl import URL

from rolloutgate.kube.kubeconfig import oidc
from rolloutgate.kube.kubeconfig.files import merge
from rolloutgate.kube.kubeconfig.proxies import choose_proxy
from rolloutgate.kube.kubeconfig.selection import select, server_url


def merged(*texts):
    return merge((Path(f"/{number}/config"), text.encode()) for number, text in enumerate(texts))


@pytest.mark.parametrize(
    ("texts", "current"),
    [
        (["current-context: a", "current-context: b"], "a"),
        (["", "{}", "null", "current-context:", "current-context: ''", "current-context: b", ""], "b"),
        (["current-context: 2024-01-01"], "2024-01-01"),
        (["current-context: 12:30"], "12:30"),
        (["contexts: [null]"], ""),
    ],
)
def test_the_current_context(texts, current):
    assert merged(*texts).current_context == current


def test_each_entry_comes_whole_from_the_first_file_that_has_it():
    files = merged(
        "contexts: [{name: x, context: {cluster: c, user: u}}, {name: unused, context: {namespace: [1]}}]",
        "clusters: [{name: c, cluster: {server: 'https://first', certificate-authority: ../ca.pem}}]",
        """
        clusters: [{name: c, cluster: {server: 'https://second', insecure-skip-tls-verify: true}}]
        users: [{name: u, user: {tokenFile: t, client-key: /k, client-certificate: c, exec: {command: ./login}}}]
        """,
        "users: [{name: u, user: {as: root}}]",
    )
    server, cluster, user, _, file = select(files, "x")
    assert (server.host, cluster.certificate_authority, cluster.insecure_skip_tls_verify) == ("first", "/ca.pem", False)
    assert (user.token_file, user.client_key, user.client_certificate) == ("/2/t", "/k", "/2/c")
    assert (user.plugin.command, user.as_user, file) == ("/2/login", "", Path("/2/config"))


@pytest.mark.parametrize(
    ("server", "url"),
    [
        ("https://api:6443/", "https://api:6443"),
        ("HTTPS://API", "https://api"),
        ("https://[2001:db8::1]:6443", "https://[2001:db8::1]:6443"),
        ("https://api/clusters/a%2Fb/?x=1#y", "https://api/clusters/a%2Fb"),
        ("api:8080", "http://api:8080"),
        ("192.0.2.1", "http://192.0.2.1"),
    ],
)
def test_the_server(server, url):
    assert str(server_url(server)) == url


@pytest.mark.parametrize(
    ("no_proxy", "direct", "proxied"),
    [
        ("", "localhost 127.8.0.1 [::1] [::ffff:127.0.0.1]", "a.test localhost.test 192.0.2.1"),
        ("a.test", "a.test A.TEST:6443 b.a.test", "ba.test a.test.b"),
        (".a.test", "b.a.test c.b.a.test", "a.test"),
        ("*.a.test", "b.a.test", "a.test ba.test"),
        ("*a.test,a.*", "", "a.test ba.test"),
        ("a.test:6443", "a.test:6443 b.a.test:6443", "a.test a.test:644"),
        ("*.a.test:443", "b.a.test", "b.a.test:6443"),
        (" , B.test ,:443,", "b.test", "a.test"),
        ("a.test b.test", "", "a.test b.test"),
        ("https://a.test", "", "a.test"),
        ("b.test,*", "a.test 192.0.2.1", ""),
        ("192.0.2.1", "192.0.2.1:6443", "192.0.2.10 a.test"),
        ("192.0.2.1:6443", "192.0.2.1:6443", "192.0.2.1"),
        (".2.1,2.1,192.0.2.*", "", "192.0.2.1"),
        ("192.0.2.9/24,a/b", "192.0.2.1", "198.51.100.1 a.test [2001:db8::1]"),
        ("2001:db8::/32", "[2001:db8::1]", "192.0.2.1"),
        ("2001:db8:0::1", "[2001:db8::1]", "[2001:db8::2]"),
        ("[2001:db8::1]:6443", "[2001:db8::1]:6443", "[2001:db8::1]"),
        (".bücher.test", "a.bücher.test a.xn--bcher-kva.test", "bücher.test"),
    ],
)
def test_no_proxy(no_proxy, direct, proxied):
    environment = {"HTTPS_PROXY": "proxy:3128", "NO_PROXY": no_proxy}
    hosts = direct.split() + proxied.split()
    assert [host for host in hosts if choose_proxy(URL(f"https://{host}"), "", environment)] == proxied.split()


@pytest.mark.parametrize(
    ("scheme", "environment", "proxy"),
    [
        ("https", {"HTTPS_PROXY": "a:1", "https_proxy": "b:1"}, "http://a:1"),
        ("https", {"HTTPS_PROXY": "", "https_proxy": "u:p@b"}, "http://u:p@b"),
        ("https", {"HTTPS_PROXY": "socks5://a"}, "socks5://a"),
        ("https", {"HTTPS_PROXY": "socks5h://a"}, "socks5h://a"),
        ("https", {"HTTP_PROXY": "a", "ALL_PROXY": "a"}, None),
        ("http", {"HTTP_PROXY": "a", "HTTPS_PROXY": "b"}, "http://a"),
        ("https", {"HTTPS_PROXY": "a", "NO_PROXY": "other", "no_proxy": "*"}, "http://a"),
        ("https", {"HTTPS_PROXY": "ftp://unused", "no_proxy": "*"}, None),
    ],
)
def test_which_variable_applies(scheme, environment, proxy):
    assert choose_proxy(URL(f"{scheme}://api.test"), "", environment) == (proxy and URL(proxy))


@pytest.mark.parametrize("value", ["socks4://u:s3cret@a", "u:s3cret@a:port", "http://"])
def test_a_proxy_that_cannot_be_used_is_not_bypassed(value):
    with pytest.raises(ValueError, match=r"^HTTPS_PROXY is not a URL") as caught:
        choose_proxy(URL("https://api.test"), "", {"HTTPS_PROXY": value})
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize(("dump", "load"), [(json.dumps, json.loads), (yaml.safe_dump, yaml.safe_load)])
def test_saving_oidc_tokens_changes_nothing_else(tmp_path, dump, load):
    def document(tokens):
        users = {"other": {"refresh-token": "theirs"}, "zoë": {"client-id": "007", **tokens}}
        entries = [{"name": name, "user": {"auth-provider": {"config": each}}} for name, each in users.items()]
        return {"users": entries, "preferences": {"colors": True}, "clusters": None, "unknown": "long words " * 50}

    (file := tmp_path / "config").write_text(dump(document({"refresh-token": "old"})))
    oidc.save(file, "zoë", tokens := {"id-token": "a.b.c", "refresh-token": "123"})
    assert load(file.read_text()) == document(tokens)


OIDC_USER = "users: [{name: u, user: {auth-provider: {name: oidc, config: {id-token: old}}}}]\n---\n"


def test_saving_oidc_tokens_keeps_a_link_its_mode_and_a_trailing_document(tmp_path):
    real, link = tmp_path / "real", tmp_path / "config"
    real.write_text(OIDC_USER)
    real.chmod(0o600)
    link.symlink_to(real)
    oidc.save(link, "u", {"id-token": "new"})
    assert ("new" in real.read_text(), link.is_symlink(), real.stat().st_mode & 0o777) == (True, True, 0o600)


def test_a_full_disk_does_not_cost_the_kubeconfig(tmp_path, caplog):
    file = tmp_path / "config"
    file.write_text(OIDC_USER)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, limits[1]))
    try:
        oidc.save(file, "u", {"id-token": "x" * 2**20})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (file.read_text(), list(tmp_path.iterdir()), "Cannot save" in caplog.text) == (OIDC_USER, [file], True)
