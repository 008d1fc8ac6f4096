"""Credential plugins, beside kubectl."""

import json
import os
import pty
import subprocess
import sys

import pytest

from tests.integration.kubeconfig import whoami
from tests.integration.kubeconfig.rig import V1, V1BETA1
from tests.integration.kubeconfig.servers import http_proxy


def test_where_the_command_is_found(rig, monkeypatch):
    user = rig.plugin({"token": rig.token("ann")}, file="kube/bin/login")
    rig.plugin({"token": rig.token("bob")}, file="elsewhere/bin/login")
    monkeypatch.chdir(rig.dir / "elsewhere")
    rig.setenv("KUBECONFIG", "../kube/config")
    for command in ("./bin/login", "bin/login"):
        rig.config(user={"exec": {**user["exec"], "command": command}}, file="kube/config")
        assert rig.same().name == "ann"
    own_path = [{"name": "PATH", "value": f"{rig.dir}/kube/bin:{os.environ['PATH']}"}]
    rig.config(user={"exec": {**user["exec"], "command": "login", "env": own_path}}, file="kube/config")
    rig.setenv("PATH", f"{rig.dir}/elsewhere/bin:{os.environ['PATH']}")
    assert rig.same().name == "bob"


@pytest.mark.parametrize(("version", "provide"), [(V1, True), (V1BETA1, True), (V1, False)])
def test_what_a_plugin_is_told(rig, version, provide):
    record = f'printf "%s\\n" "$KUBERNETES_EXEC_INFO" "$1|$2|$OWN|$INHERITED" >> {rig.dir}/told'
    fields = {"args": ["a b", "$c"], "env": [{"name": "OWN", "value": "own"}], "provideClusterInfo": provide}
    user = rig.plugin({"token": rig.token("ann")}, record, version=version, **fields)
    extensions = [{"name": "client.authentication.k8s.io/exec", "extension": {"audience": "shop", "none": None}}]
    full = {"tls-server-name": "kubernetes", "proxy-url": rig.serve(http_proxy()).url, "disable-compression": True}
    cluster = {**rig.direct(), **({**full, "extensions": extensions} if version == V1 else {})}
    rig.config(cluster, user)
    rig.setenv("OWN", "overridden")
    rig.setenv("INHERITED", "inherited")
    assert rig.same().name == "ann"
    their_info, their_words, our_info, our_words = filter(None, (rig.dir / "told").read_text().splitlines())
    assert json.loads(our_info) == json.loads(their_info)
    assert ("cluster" in json.loads(our_info)["spec"]) == provide
    assert our_words == their_words == "a b|$c|own|inherited"


@pytest.mark.parametrize(("mode", "name"), [("IfAvailable", "ann"), ("Always", "ann"), ("Never", "bob")])
def test_a_plugin_reads_from_a_terminal(rig, mode, name):
    script = f"""case "$KUBERNETES_EXEC_INFO" in *'"interactive":true'*) read code;; *) ! read code || exit 1;; esac
        [ "$code" = 1234 ] && token={rig.token("ann")} || token={rig.token("bob")}"""
    rig.config(user=rig.plugin({"token": "$token"}, script, interactiveMode=mode))
    keyboard, terminal = pty.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal) as stdin:
        keys.write(b"1234\n1234\n")
        assert rig.same(stdin=stdin).name == name


def test_a_plugin_does_not_consume_what_is_piped_in(rig):
    rig.config(user=rig.plugin({"token": rig.token("ann")}, "! read line || exit 1"))
    with rig.write("manifest", "kind: Deployment\n").open() as stdin:
        assert rig.same(stdin=stdin).name == "ann"


def test_a_prompt_is_shown_while_the_plugin_waits(rig):
    script = f"echo Open the browser >&2; until [ -e {rig.dir}/opened ]; do sleep 0.1; done; rm {rig.dir}/opened"
    rig.config(user=rig.plugin({"token": rig.token("ann")}, script))
    for command in ([rig.kubectl_path, "auth", "whoami"], [sys.executable, whoami.__file__]):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(["timeout", "60", *command], text=True, **streams) as process:
            assert process.stderr.readline() == "Open the browser\n"
            (rig.dir / "opened").touch()
            assert "default:ann" in process.stdout.read()


@pytest.mark.parametrize(
    ("status", "before", "fields", "says"),
    [
        ({}, "", {"command": "no-such-login", "installHint": "Install it\nwith apt."}, "found. Install it with apt"),
        ({}, "exit 3", {}, "exited with code 3"),
        ({}, "", {}, "neither a token nor a certificate"),
        ({"clientCertificateData": "s3cret"}, "", {}, "only one of"),
        ({"clientCertificateData": "s3cret", "clientKeyData": "s3cret"}, "", {}, "not a usable pair"),
        ({"token": "s3cret"}, "echo Welcome", {}, "not an ExecCredential"),
        ({"token": "s3cret", "expirationTimestamp": "soon"}, "", {}, "expirationTimestamp"),
        ({"token": "s3cret"}, "", {"apiVersion": V1BETA1}, f"was asked in {V1BETA1}"),
        ({"token": "s3cret"}, "", {"interactiveMode": "Sometimes"}, "must be Never, IfAvailable or Always"),
    ],
)
def test_a_plugin_that_fails(rig, status, before, fields, says):
    rig.config(user=rig.plugin(status, before, **fields))
    error = rig.both_refuse()
    assert says in error
    assert "s3cret" not in error


def test_a_plugin_that_needs_a_terminal_is_not_run_without_one(rig):
    rig.config(user=rig.plugin({"token": rig.token("ann")}, interactiveMode="Always"))
    for done in (rig.kubectl("auth", "whoami"), rig.our_process()):
        assert (done.returncode, "standard input is not a terminal" in done.stderr) == (1, True)
