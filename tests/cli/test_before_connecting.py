"""What the commands that need a cluster settle before they reach one."""

import json
import logging
import subprocess
import sys
from pathlib import Path

import pytest

from hack.objects import GATES, resource
from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ConfigurationError
from rolloutgate.releases.files.manifests import read_manifests
from rolloutgate.releases.wait.request import gates_in
from tests.cli.offline import refusal, run


def gate(name, **spec):
    return resource(GATES, "RolloutGate", name, spec=spec)


def test_a_file_of_gates_names_the_release_of_each(tmp_path):
    (file := tmp_path / "gates.json").write_text(json.dumps([gate("a", release="2"), gate("b", release=""), gate("c")]))
    assert gates_in(read_manifests([str(file)], warn=pytest.fail)) == {("", "a"): "2", ("", "b"): None, ("", "c"): None}


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("wait", "-f", "-"), "the release of RolloutGate/a is not text"),
        (("status", "deploy/web", "-n", "shop", "--as=ada"), "rolloutgate explain deploy/web -n shop --kubeconfig"),
        (("undo", "shop", "--release="), "--release is empty"),
        (("undo", "deploy/web", "--to-revision=1", "--release=1"), "--release needs a gate"),
    ],
)
def test_bad_usage(args, words, tmp_path):
    assert words in refusal(run(*args, "--kubeconfig", tmp_path / "absent", stdin=gate("a", release=1.1)))


def test_the_timeout_ends_a_login_that_hangs(tmp_path):
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": "sleep", "args": ["600"]}
    kubeconfig = {
        "current-context": "test",
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "clusters": [{"name": "test", "cluster": {"server": "https://127.0.0.1:0"}}],
        "users": [{"name": "test", "user": {"exec": plugin}}],
    }
    (file := tmp_path / "kubeconfig").write_text(json.dumps(kubeconfig))
    command = [Path(sys.executable).parent / "rolloutgate", "wait", "shop", "--timeout=0", "--kubeconfig", file]
    # This also waits for the plugin to end, since it shares the command's standard error.
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (5, "error: the kubeconfig's credential plugin gave no answer in time\n")


def test_only_warnings_about_the_login_are_passed_on(monkeypatch):
    async def connect(*_):
        logging.getLogger("rolloutgate.kube.feed").warning("a watch broke")
        logging.getLogger("rolloutgate.kube.kubeconfig.oidc").warning("cannot save %s", "the tokens")
        raise ConfigurationError("no cluster")

    monkeypatch.setattr(Client, "connect", connect)
    assert run("status").stderr == "warning: cannot save the tokens\nerror: no cluster\n"
