"""The configuration file that the chart renders, as the operator reads it, and the credentials mounted beside it."""

import json
import re
import shutil

import msgspec
import pytest
import yaml

from hack.manifests import CHART
from hack.tools import ROOT
from rolloutgate.api.config import BasicAuth, ChecksConfig, Config, PrometheusSource
from rolloutgate.releases.config import read_config
from tests.deploy.rendering import (
    EVERYTHING,
    config_text,
    container,
    kustomize,
    of_kind,
    only,
    read_as_mounted,
    render,
    template,
)
from tests.integration.kubeconfig.certificates import Certificate

HELMS = ["helm3", "helm4"]
PAGE = ROOT / "docs/configuration.md"
AWKWARD = """a "b" 'c' \\n {{ .Values }} <no value> $(x) #: & é 🙂"""
URL = "https://metrics.example.com"
TOKEN = {"secretName": "login", "key": "token"}
LONG_A, LONG_B = "s" * 62 + "a", "s" * 62 + "b"


def sources(**named):
    return {"checks": {"prometheus": named}}


def source(**fields):
    return sources(default={"url": URL, **fields})


def checksum(values):
    return only(render(values), "Deployment")["spec"]["template"]["metadata"]["annotations"]["checksum/config"]


@pytest.fixture(scope="module")
def stored():
    certificate = Certificate("test", authority=True)
    return {
        ("secret", "login", "token"): "first\n",
        ("secret", "123", "true"): "second",
        ("secret", "tls", "tls.crt"): certificate.pem,
        ("secret", "tls", "tls.key"): certificate.key,
        ("configMap", "trust", "ca.crt"): certificate.pem,
    }


@pytest.mark.parametrize("helm", HELMS)
def test_the_operator_reads_what_the_values_say(helm, stored, tmp_path):
    (own_file := tmp_path / "token").write_text("third")
    headers = {"X-Scope-OrgID": 12345678, "X-Zero": 0, "X-Quoted": "007", "X-Text": AWKWARD, "No": "yes"}
    everything = {
        "url": f"{URL}/a?b={{{{c}}}}&d='e'",
        "headers": headers,
        "bearerTokenFile": TOKEN,
        "caFile": {"configMapName": "trust", "key": "ca.crt"},
        "certFile": {"secretName": "tls", "key": "tls.crt"},
        "keyFile": {"secretName": "tls", "key": "tls.key"},
        "namespaces": ["shop", "123"],
        "namespaceParameter": "namespace",
    }
    named = {
        LONG_A: everything,
        LONG_B: {"url": URL, "bearerTokenFile": {"secretName": "123", "key": "true"}},
        "1": {"url": URL, "basicAuth": {"username": 1234567, "passwordFile": TOKEN}},
        "inline": {"url": URL, "basicAuth": {"username": "me", "password": AWKWARD}},
        "path": {"url": URL, "bearerTokenFile": str(own_file), "caFile": {"secretName": "tls", "key": "tls.crt"}},
        "removed": None,
    }
    objects = render({"clusterName": AWKWARD, "checks": {"http": True, "prometheus": named}}, helm=helm)
    config = read_as_mounted(objects, stored, tmp_path)

    def path(name, key):
        return str(tmp_path / "prometheus" / name / key)

    wanted = {
        LONG_A: PrometheusSource(
            everything["url"],
            {name: str(value) for name, value in headers.items()},
            bearer_token_file=path(LONG_A, "bearerTokenFile"),
            ca_file=path(LONG_A, "caFile"),
            cert_file=path(LONG_A, "certFile"),
            key_file=path(LONG_A, "keyFile"),
            namespaces=("shop", "123"),
            namespace_parameter="namespace",
        ),
        LONG_B: PrometheusSource(URL, bearer_token_file=path(LONG_B, "bearerTokenFile")),
        "1": PrometheusSource(URL, basic_auth=BasicAuth("1234567", password_file=path("1", "passwordFile"))),
        "inline": PrometheusSource(URL, basic_auth=BasicAuth("me", AWKWARD)),
        "path": PrometheusSource(URL, bearer_token_file=str(own_file), ca_file=path("path", "caFile")),
    }
    assert config == Config(AWKWARD, ChecksConfig(http=True, prometheus=wanted))
    assert (tmp_path / path(LONG_B, "bearerTokenFile")).read_text() == "second"
    assert "metrics.example.com" not in json.dumps(objects), "only the Secret may hold the file"


def test_the_chart_and_the_page_have_every_key_of_the_file():
    def keys(struct):
        return {field.encode_name for field in msgspec.structs.fields(struct)}

    schema = json.loads((CHART / "values.schema.json").read_text())
    own = schema["definitions"]["source"]["properties"]
    assert keys(Config) <= set(schema["properties"])
    assert keys(ChecksConfig) == set(schema["properties"]["checks"]["properties"])
    assert (keys(PrometheusSource), keys(BasicAuth)) == (set(own), set(own["basicAuth"]["properties"]))
    every_key = set().union(*map(keys, (Config, ChecksConfig, PrometheusSource, BasicAuth)))
    assert [key for key in every_key if not re.search(rf"[`.]{key}[`.]", PAGE.read_text())] == []


def test_only_a_change_to_the_file_rolls_the_pods():
    first = checksum(source(headers={"A": "1"}))
    assert checksum({**source(headers={"A": 1}), "replicaCount": 3, "podAnnotations": {"a": "b"}}) == first
    assert checksum(source(headers={"A": "2"})) != first


def test_each_shard_mounts_the_file_beside_the_users_volumes():
    volume, mount = {"name": "mine", "emptyDir": {}}, {"name": "mine", "mountPath": "/mine"}
    shards = {"a": {"namespaces": ["a"]}, "b": {"namespaces": ["b"]}}
    values = {"shards": shards, "volumes": [volume], "volumeMounts": [mount], "podAnnotations": {"a": "b"}}
    deployments = of_kind(render({**values, "checks": {"http": True}}), "Deployment")
    assert len(deployments) == 2
    for deployment in deployments.values():
        pod = deployment["spec"]["template"]
        assert list(pod["metadata"]["annotations"]) == ["a", "checksum/config"]
        for found in (pod["spec"]["volumes"], container(deployment)["volumeMounts"]):
            assert [each["name"] for each in found] == ["mine", "rolloutgate-config"]


@pytest.mark.parametrize("helm", HELMS)
def test_nothing_is_added_by_default_or_where_the_values_are_absent(helm, tmp_path):
    """`helm upgrade --reuse-values` renders with the earlier chart's values.yaml in place of this one's."""
    chart = shutil.copytree(CHART, tmp_path / "chart")
    defaults = yaml.safe_load((chart / "values.yaml").read_text())
    for name in ("clusterName", "checks", "adoption", "notifications", "volumes", "volumeMounts"):
        del defaults[name]
    (chart / "values.yaml").write_text(yaml.safe_dump(defaults))
    objects = render(EVERYTHING, helm=helm, chart=chart)
    assert objects == render(EVERYTHING, helm=helm)
    assert not of_kind(objects, "Secret")
    assert not re.search("config|volume", json.dumps(only(objects, "Deployment")))
    assert only(objects, "NetworkPolicy")["spec"]["egress"] == defaults["networkPolicy"]["egress"]
    assert json.loads(config_text(render(source(), helm=helm, chart=chart))) == source()


REFUSED_BY_SCHEMA = {
    "a-unknown": {"url": URL, "bearerToken": "hunter2"},
    "b-no-url": {"headers": {}},
    "c-no-key": {"url": URL, "bearerTokenFile": {"secretName": "a"}},
    "d-token-in-configmap": {"url": URL, "bearerTokenFile": {"configMapName": "a", "key": "b"}},
    "e-two-holders": {"url": URL, "caFile": {"configMapName": "a", **TOKEN}},
    "f-no-holder": {"url": URL, "caFile": {"key": "a"}},
    "g-half-a-pair": {"url": URL, "certFile": TOKEN},
    "h-no-password": {"url": URL, "basicAuth": {"username": "a"}},
    "i-two-passwords": {"url": URL, "basicAuth": {"username": "a", "password": "hunter2", "passwordFile": TOKEN}},
    "j-colon": {"url": URL, "basicAuth": {"username": "a:hunter2", "password": "b"}},
    "k-fraction": {"url": URL, "headers": {"A": 1.1}},
    "l-inexact": {"url": URL, "headers": {"A": 2**60}},
    "m-boolean": {"url": URL, "headers": {"A": True}},
    "n-no-namespace": {"url": URL, "namespaces": []},
    "O_name": {"url": URL},
}


@pytest.mark.parametrize("helm", HELMS)
def test_the_schema_refuses_bad_sources(helm):
    done = template(sources(**REFUSED_BY_SCHEMA, fine={"url": URL}), helm=helm)
    assert done.returncode
    assert [name for name in REFUSED_BY_SCHEMA if name not in done.stderr] == []
    assert "fine" not in done.stderr and "hunter2" not in done.stderr


@pytest.mark.parametrize(
    ("values", "says"),
    [
        (source(url="me:hunter2@prometheus:9090"), "checks.prometheus.default.url must be an address"),
        (source(url="http://me:hunter2@prometheus:90900"), "checks.prometheus.default.url must be an address"),
        (source(headers={"X-Key": "hunter2\n"}), "default.headers.X-Key must be one line"),
        (source(bearerTokenFile="hunter2"), "default: bearerTokenFile must be an absolute path"),
        (source(bearerTokenFile=TOKEN, basicAuth={"username": "a", "password": "hunter2"}), "Keep one"),
        (source(url="http://prometheus", caFile=TOKEN), "begins with https://"),
        ({"clusterName": "a", "extraArgs": ["--config=/mine.yaml"]}, "extraArgs has --config"),
    ],
)
def test_bad_values_are_refused_without_being_printed(values, says):
    done = template(values)
    assert done.returncode and says in done.stderr
    assert "hunter2" not in done.stderr


def examples(first_line):
    blocks = re.findall(r"^```yaml\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)
    found = [block for block in blocks if block.startswith(first_line)]
    assert found
    return found


def test_the_pages_values_render():
    for block in examples("# values.yaml"):
        values = yaml.safe_load(block)
        config = msgspec.json.decode(config_text(render(values)), type=Config)
        assert set(config.checks.prometheus) == set(values["checks"]["prometheus"])


def test_the_pages_overlay_mounts_the_pages_file(tmp_path):
    (overlay,), (file,) = examples("# my-cluster/kustomization.yaml"), examples("# config.yaml")
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    (folder := tmp_path / "my-cluster").mkdir()
    for name, text in {"kustomization.yaml": overlay, "config.yaml": file, "token": "secret"}.items():
        (folder / name).write_text(text)
    objects = kustomize(folder)
    deployment, secret = only(objects, "Deployment"), only(objects, "Secret")
    (volume,), (mount,) = deployment["spec"]["template"]["spec"]["volumes"], container(deployment)["volumeMounts"]
    assert volume == {"name": mount["name"], "secret": {"secretName": secret["metadata"]["name"]}}
    assert secret["metadata"]["namespace"] == deployment["metadata"]["namespace"]
    assert set(secret["data"]) == {"config.yaml", "token"}
    assert container(deployment)["args"][-1] == f"--config={mount['mountPath']}/config.yaml"
    config = read_config(str(folder / "config.yaml"), warn=pytest.fail)
    assert config.checks.prometheus["default"].bearer_token_file == str(folder / "token")
