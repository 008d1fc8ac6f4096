"""Which files are read and how they merge, beside kubectl."""

import json
import shutil

import pytest
import yaml

from tests.integration.kubeconfig.rig import mounting


def listed(rig, *names):
    rig.setenv("KUBECONFIG", ":".join(name and str(rig.dir / name) for name in names))


@pytest.fixture
def two(rig):
    """Files a and b. Each has a context of that name, with its own server and user."""
    rig.config(rig.front("a"), {"token": rig.token("ann")}, file="a", name="a")
    rig.config(rig.front("b"), {"token": rig.token("bob")}, file="b", name="b")


def test_the_first_file_with_a_current_context_wins(rig, two):
    rig.write("empty", "")
    rig.write("comment", "# Nothing yet\n")
    rig.write("blank", 'apiVersion: v1\nkind: Config\ncurrent-context: ""\nclusters: null\ncontexts: null\nusers: null')
    rig.write("pointer", {"current-context": "b"})
    for names, user, server in [
        (["a", "b"], "ann", "a"),
        (["b", "a", "b"], "bob", "b"),
        (["empty", "", "absent", "comment", "blank", "a", "b", "blank", "empty", ""], "ann", "a"),
        (["pointer", "a", "b"], "bob", "b"),
    ]:
        listed(rig, *names)
        outcome = rig.same()
        assert (outcome.name, outcome.route) == (user, {server}), names


def test_flags_come_before_the_files_and_the_variable(rig, two):
    listed(rig, "a", "b")
    assert rig.same("--context=b").route == {"b"}
    assert rig.same("--context=", "--kubeconfig=").route == {"a"}
    assert rig.same(f"--kubeconfig={rig.dir / 'b'}").route == {"b"}
    assert "no context named a" in rig.both_refuse(f"--kubeconfig={rig.dir / 'b'}", "--context=a")
    shutil.copy(rig.dir / "b", rig.dir / "arn:aws:eks")
    assert rig.same(f"--kubeconfig={rig.dir / 'arn:aws:eks'}").route == {"b"}


def test_the_default_file(rig):
    rig.config(rig.front("home"), file=".kube/config")
    rig.setenv("HOME", str(rig.dir))
    rig.setenv("KUBECONFIG", "")
    assert rig.same().route == {"home"}


def test_the_first_entry_of_a_name_is_taken_whole(rig):
    rig.config(rig.front("a"), file="a")
    rig.config(rig.front("b"), {"token": rig.api.token, "as": "bob"}, file="b", namespace="shop")
    listed(rig, "a", "b")
    outcome = rig.same()
    assert (outcome.name, outcome.route) == ("admin", {"a"})
    assert rig.same_namespace() == "default"
    listed(rig, "b", "a")
    assert rig.same().name == "bob"


def test_paths_are_relative_to_the_file_that_defines_the_entry(rig):
    cluster = {"server": rig.front()["server"], "certificate-authority": "../pki/ca.pem"}
    rig.write("pki/ca.pem", rig.authority.pem)
    rig.write("clusters/config", {"clusters": [{"name": "c", "cluster": cluster}]})
    rig.write("people/ann/token", rig.token("ann"))
    rig.write("people/ann/config", {"users": [{"name": "u", "user": {"tokenFile": "token"}}]})
    rig.write("config", {"current-context": "x", "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}]})
    listed(rig, "config", "clusters/config", "people/ann/config")
    assert rig.same().name == "ann"


def test_a_pipe(rig, two):
    under = ["bash", "-c", f'"$@" --kubeconfig <(cat {rig.dir}/b)', "bash"]
    assert rig.same(under=under).route == {"b"}
    under = ["bash", "-c", f'KUBECONFIG=<(cat {rig.dir}/b):{rig.dir}/a "$@"', "bash"]
    assert rig.same(under=under).route == {"b"}


def test_the_ways_to_write_a_file(rig):
    path = rig.config(name="2024-01-01")
    text = path.read_text()
    for content in (
        json.dumps(yaml.safe_load(text), indent="\t").encode(),
        text.replace("'2024-01-01'", "2024-01-01").encode(),
        text.replace("\n", "\r\n").encode("utf-16"),
        f"{text}unknown: 1\n---\ncurrent-context: other\n".encode(),
        text.replace("    token:", "    as: null\n    exec: null\n    client-key-data: ''\n    token:").encode(),
    ):
        path.write_bytes(content)
        assert rig.same().name == "admin"


def test_what_kubectl_refuses(rig, two):
    rig.write("broken", "clusters: [")
    rig.write("pointer", {"current-context": "gone"})
    rig.write("hollow", {"current-context": "a", "contexts": [{"name": "a", "context": {}}]})
    for names, says in [
        (["a", "broken"], "broken, it is not valid YAML"),
        (["a", "."], "Is a directory"),
        (["pointer", "a"], "no context named gone"),
        (["hollow", "a"], "names no cluster"),
        (["absent"], "there is no kubeconfig"),
    ]:
        listed(rig, *names)
        assert says in rig.both_refuse()


@pytest.fixture
def pod(rig):
    """For `under`: a pod in namespace shop, whose service account is named pod."""
    rig.write("account/token", rig.token("pod"))
    rig.write("account/namespace", "shop")
    rig.write("account/ca.crt", rig.api.ca_file.read_text())
    rig.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    rig.setenv("KUBERNETES_SERVICE_PORT", rig.api.server.rpartition(":")[2])
    folder = "/var/run/secrets/kubernetes.io"
    return mounting(f"mount -t tmpfs none /var/run; mkdir -p {folder}; cp -r {rig.dir}/account {folder}/serviceaccount")


def test_in_a_pod_the_service_account_stands_in_for_a_missing_cluster(rig, pod):
    assert rig.same(under=pod).name == "pod"
    rig.write("config", "")
    assert (rig.same(under=pod).name, rig.same_namespace(under=pod)) == ("pod", "shop")
    rig.write("config", {"current-context": "x", "contexts": [{"name": "x", "context": {"namespace": "billing"}}]})
    assert (rig.same(under=pod).name, rig.same_namespace(under=pod)) == ("pod", "billing")
    # Here kubectl gives up the service account.
    assert "BadRequest" in rig.kubectl("auth", "whoami", "--as=ann", under=pod).stderr
    assert 'cannot impersonate resource "users"' in rig.our_process("--as=ann", under=pod).stderr


def test_in_a_pod_a_misspelt_cluster_is_not_taken_for_the_pods(rig, pod):
    rig.write("config", {"current-context": "x", "contexts": [{"name": "x", "context": {"cluster": "prdo"}}]})
    assert rig.theirs(under=pod).name == "pod"
    assert "names no cluster" in rig.our_process(under=pod).stderr


def test_in_a_pod_a_context_without_a_namespace_takes_the_pods(rig, pod):
    rig.config()
    assert (rig.same(under=pod).name, rig.same_namespace(under=pod)) == ("admin", "shop")
    rig.setenv("POD_NAMESPACE", "billing")
    assert rig.same_namespace(under=pod) == "billing"
    rig.config(namespace="default")
    assert rig.same_namespace(under=pod) == "default"
