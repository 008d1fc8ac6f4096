"""Reading a kubeconfig. No request is made."""

import asyncio
import json
import os

import pytest
import yaml

from rolloutgate.kube.credentials import Credentials
from rolloutgate.kube.errors import ConfigurationError


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith("KUBERNETES_"):
            monkeypatch.delenv(name)


def kubeconfig(server="https://127.0.0.1:1", token="secret", login=None, **context):
    return yaml.safe_dump(
        {
            "current-context": "here",
            "contexts": [{"name": "here", "context": {"cluster": "c", "user": "u", **context}}],
            "clusters": [{"name": "c", "cluster": {"server": server}}],
            "users": [{"name": "u", "user": login or {"token": token}}],
        }
    )


def load(tmp_path, text):
    path = tmp_path / "config"
    path.write_text(text)
    return asyncio.run(Credentials.load(path))


def test_the_context_gives_the_namespace(tmp_path):
    assert load(tmp_path, kubeconfig()).namespace == "default"
    assert load(tmp_path, kubeconfig(namespace="shop")).namespace == "shop"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (kubeconfig(server="https://127.0.0.1:port"), "is not a URL"),
        (kubeconfig(server="127.0.0.1/path"), "is not a URL"),
        (kubeconfig(server="ftp://127.0.0.1"), "is not a URL"),
        (kubeconfig(server="https://bob:s3cret@127.0.0.1:port"), "is not a URL"),
        (kubeconfig(server="https://127.0.0.1:1").replace("server:", "tls-server-name: .x\n    server:"), "host name"),
        (kubeconfig(server=""), "has no server"),
        (kubeconfig(cluster="other"), "names no cluster"),
        (kubeconfig(token=["s3cret"]), "user u is malformed"),
        (kubeconfig(token="two\nlines"), "line break"),
        (kubeconfig(namespace=2024), "Put it in quotes"),
        (kubeconfig(user="nobody"), "names no user"),
        ("contexts: [", "cannot use kubeconfig"),
        ("", "cannot use kubeconfig"),
        ("users: [{token: s3cret: }]", "not valid YAML at line 1"),
        ("token: !!int s3cret", "not valid YAML"),
        ("token: !!python/name:s3cret ''", "not valid YAML"),
        ("\0s3cret", "not valid YAML"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("Please log in", "not a kubeconfig"),
        ("users: {token: s3cret}", "users is not a list"),
        ("current-context: [a]", "current-context is not text"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, says):
    with pytest.raises(ConfigurationError, match=says) as caught:
        load(tmp_path, text)
    assert "s3cret" not in str(caught.value)


def test_a_file_without_end_is_refused():
    with pytest.raises(ConfigurationError, match="larger than"):
        asyncio.run(Credentials.load("/dev/zero"))


@pytest.mark.parametrize(
    ("server", "proxied"),
    [
        ("https://api.example.com", True),
        ("https://api.internal.example", False),
        ("https://192.0.2.7:6443", False),
        ("https://198.51.100.7:6443", True),
        ("https://127.0.0.1:6443", False),
    ],
)
def test_proxy_variables_read_as_in_kubectl(tmp_path, monkeypatch, server, proxied):
    monkeypatch.setenv("https_proxy", "http://proxy.example.com")
    monkeypatch.setenv("no_proxy", ".internal.example, 192.0.2.0/24")
    assert load(tmp_path, kubeconfig(server)).proxy == ("http://proxy.example.com" if proxied else None)


def plugin(script, **fields):
    """A user whose token is what the script puts in $token."""
    answer = json.dumps({"apiVersion": "client.authentication.k8s.io/v1", "status": {"token": "$token", **fields}})
    args = ["-c", f"{script}\ncat <<END\n{answer}\nEND"]
    return {"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": args}}


def test_what_kubectl_refuses_and_can_mean_only_one_thing_is_accepted(tmp_path, monkeypatch):
    def token(credentials):
        return asyncio.run(credentials.authorization()).removeprefix("Bearer ")

    assert token(load(tmp_path, kubeconfig(login=plugin("token=a")))) == "a"
    assert token(load(tmp_path, kubeconfig(login={"token": "b", "username": "u", "password": "p"}))) == "b"
    gcp = {"auth-provider": {"name": "gcp", "config": {"access-token": "c"}}}
    assert token(load(tmp_path, kubeconfig(login=gcp))) == "c"
    answer = json.dumps({"credential": {"access_token": "d", "token_expiry": "2100-01-01T00:00:00Z"}})
    gcp["auth-provider"]["config"] = {"cmd-path": "echo", "cmd-args": f"'{answer}'"}
    assert token(load(tmp_path, kubeconfig(login=gcp))) == "d"
    monkeypatch.setenv("HOME", str(tmp_path))
    assert token(asyncio.run(Credentials.load("~/absent:~/config"))) == "d"
    assert token(load(tmp_path, kubeconfig("http://127.0.0.1:1", "e"))) == "e"


async def after_a_401(credentials):
    await asyncio.sleep(1.05)
    await credentials.rejected(await credentials.authorization())
    return await credentials.authorization()


@pytest.mark.parametrize(
    ("later", "token"),
    [
        (kubeconfig(token="new"), "new"),
        (kubeconfig(token="new").replace("current-context: here", "current-context: there"), "new"),
        (kubeconfig("https://127.0.0.1:2", token="for another server"), "old"),
        (kubeconfig(login={"token": "for acting as another", "as": "ann"}), "old"),
        (kubeconfig(token="an admin's", user="admin").replace("name: u", "name: admin"), "old"),
        ("half written: [", "old"),
    ],
    ids=["rotated", "switched", "moved", "impersonating", "another user", "broken"],
)
def test_an_edited_kubeconfig(tmp_path, later, token):
    credentials = load(tmp_path, kubeconfig(token="old"))
    (tmp_path / "config").write_text(later)
    assert asyncio.run(after_a_401(credentials)) == f"Bearer {token}"
    assert credentials.server.port == 1


def test_credentials_are_renewed_after_a_pipe_is_empty_or_a_file_is_gone(tmp_path):
    text = kubeconfig(login=plugin(f"token=$(cat {tmp_path}/token)"))
    (tmp_path / "token").write_text("old")
    reader, writer = os.pipe()
    os.write(writer, text.encode())
    os.close(writer)
    both = asyncio.run(Credentials.load(f"/dev/fd/{reader}")), load(tmp_path, text)
    os.close(reader)
    (tmp_path / "config").unlink()
    (tmp_path / "token").write_text("new")
    assert [asyncio.run(after_a_401(each)) for each in both] == ["Bearer new"] * 2


def test_a_slow_plugin_outlives_the_requests_that_wait_for_it(tmp_path):
    script = f"cd {tmp_path}; echo >> runs; until [ -s token ]; do sleep 0.05; done; token=$(cat token); rm token"
    (tmp_path / "token").write_text("old")
    credentials = load(tmp_path, kubeconfig(login=plugin(script, expirationTimestamp="2020-01-01T00:00:00Z")))

    async def wait():
        await asyncio.sleep(1.05)
        for _ in range(3):
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(credentials.authorization(), 0.1)
        (tmp_path / "token").write_text("new")
        return await credentials.authorization()

    assert asyncio.run(wait()) == "Bearer new"
    assert (tmp_path / "runs").read_text() == "\n\n"
