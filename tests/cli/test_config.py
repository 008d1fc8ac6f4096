"""`--config`, and the flags by which `wait` runs checks. None of this needs a cluster."""

import json

import pytest
import yaml

from hack.objects import GATES, resource, target, workload
from rolloutgate.api.config import Config
from rolloutgate.releases.config import read_config
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.targets.local_gate import GateSettings
from rolloutgate.releases.wait.local_checks import CheckFlags, read_checks
from rolloutgate.releases.wait.request import read_request
from tests.cli.offline import refusal, run

URL = "url: 'https://prometheus.example.com/?token=hunter2'"
QUERY = {"name": "errors", "prometheus": {"query": 'errors{gate="$(gate)"}', "max": 0.01}}
GATE = resource(GATES, "RolloutGate", "shop", spec={"release": "2", "targets": [target()], "checks": [QUERY]})


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes((content if isinstance(content, str) else yaml.dump(content)).encode(encoding))
        return str(tmp_path / name)

    return save


def source(keys):
    return "checks: {prometheus: {main: {" + keys + "}}}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- a", "expected a mapping, but found a list"),
        ("clustername: a", "clustername: there is no such key. Did you mean clusterName?"),
        ("clusterName: 1", "clusterName: expected text, but found a whole number. Put it in quotes"),
        ("http: true", "http: this key does not belong here"),
        ("checks: {http: 'true'}", "checks.http: expected true or false, but found text"),
        ("checks: {prometheus: [a]}", "checks.prometheus: expected a mapping"),
        ("checks: {prometheus: {Main: {}}}", "checks.prometheus.Main: it may hold only lower-case"),
        ("checks: {prometheus: {" + URL + "}}", "checks.prometheus.url: expected a mapping, but found text"),
        ("checks: {prometheus: {main: }}", "checks.prometheus.main.url: it is missing"),
        ("a: 1\n---\nb: 2", "takes one document"),
        (source("url: 'prometheus:9090/hunter2'"), "main.url: it must be an address such as"),
        (source("url: 'http://ada:hunter2@host:port'"), "main.url: it must be an address such as"),
        (
            source(URL + ", bearerToken: hunter2"),
            "main.bearerToken: there is no such key. Did you mean bearerTokenFile?",
        ),
        (source(URL + ", bearerTokenFile: hunter2"), "main.bearerTokenFile: there is no such file"),
        (source(URL + ", bearerTokenFile: lines"), "main.bearerTokenFile: the file must hold one line"),
        (source(URL + ", bearerTokenFile: empty"), "main.bearerTokenFile: the file is empty"),
        (
            source(URL + ", bearerTokenFile: a, headers: {authorization: hunter2}"),
            "cannot go with headers.Authorization",
        ),
        (source(URL + ", basicAuth: {username: ada}"), "main.basicAuth: set exactly one of"),
        (source(URL + ", basicAuth: {username: ada, password:hunter2}"), "main.basicAuth: a key has no value"),
        (source(URL + ", basicAuth: {username: ada, password: a,hunter2}"), "holds a comma in quotes"),
        (source(URL + ", basicAuth: {username: ada, password: *hunter2}"), "begins with * in quotes"),
        (source(URL + ", namespaces:hunter2"), "main.namespaces…: there is no such key"),
        (source(URL + ", headers: {X-Scope-OrgID: 7}"), "main.headers.X-Scope-OrgID: expected text"),
        (source(URL + ', headers: {A: "hunter2\\nB: b"}'), "main.headers.A: it holds a character"),
        (source(URL + ", caFile: lines"), "main.caFile: the certificate authority is not a certificate"),
        (source(URL + ", certFile: lines"), "main.keyFile: it is missing"),
        (source(URL + ", certFile: lines, keyFile: lines"), "main.certFile: the client certificate and key"),
        (source("url: 'http://a', caFile: lines"), "main.caFile: it needs a url that begins with https://"),
        (source(URL + ", namespaces: []"), "main.namespaces: it is empty"),
        # Taken for the default, this would open the source to every namespace.
        (source(URL + ", namespaces: "), "main.namespaces: it is empty"),
        (source(URL + ", namespaces: shop"), "main.namespaces: expected a list, but found text"),
        (source(URL + ", namespaces: ['shop-*']"), "main.namespaces[0]: it may hold only"),
    ],
)
def test_a_mistake_is_named_by_its_key_and_no_secret_is_shown(text, words, saved):
    saved("hunter2\nhunter2\n", "lines")
    saved("\n", "empty")
    with pytest.raises(ReleaseError) as refused:
        read_config(saved(text), warn=pytest.fail)
    assert words in str(refused.value)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "---\n", "checks:\n", "checks:\n  prometheus:\n"])
def test_an_empty_file_switches_nothing_on(text, saved):
    assert read_config(saved(text), warn=pytest.fail) == Config()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding, saved):
    token = saved("a token", "token")
    text = "clusterName: prod-é\r\n" + source(URL + ", bearerTokenFile: token, namespaces: [shop]") + "\r\n"
    config = read_config(saved(text, encoding=encoding), warn=pytest.fail)
    main = config.checks.prometheus["main"]
    assert (config.cluster_name, main.bearer_token_file, main.namespaces) == ("prod-é", token, ("shop",))


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("8080/healthz", (8080, "/healthz", "HTTP")),
        ("8080", (8080, "/", "HTTP")),
        (":8080/a?b=c", (8080, "/a?b=c", "HTTP")),
        ("http/ready", ("http", "/ready", "HTTP")),
        ("https", ("https", "/", "HTTP")),
        ("https:8443/", (8443, "/", "HTTPS")),
    ],
)
def test_check_http(flag, expected):
    first, second = read_checks(CheckFlags([flag, "80"]), warn=pytest.fail).checks
    assert (first.http_get.port, first.http_get.path, first.http_get.scheme) == expected
    assert (first.name, second.name) == ("http", "http-2")


LIST = {"apiVersion": "v1", "kind": "List", "items": [workload(), GATE]}


@pytest.mark.parametrize(
    "content", [[QUERY], QUERY, {"checks": [QUERY]}, GATE, yaml.dump_all(LIST["items"]), LIST, LIST["items"]]
)
def test_the_forms_of_a_file_of_checks(content, saved):
    found = read_checks(CheckFlags(checks=saved(content), prometheus_url="http://a"), warn=pytest.fail)
    ((name, query),) = [(each.name, each.prometheus.query) for each in found.checks]
    assert (name, list(found.sources)) == ("errors", ["default"])
    assert (query, found.release) in [('errors{gate="shop"}', "2"), (QUERY["prometheus"]["query"], "")]


HOST = {"name": "a", "httpGet": {"port": 80, "httpHeaders": [{"name": "Host", "value": "a"}]}}


@pytest.mark.parametrize(
    ("args", "stdin", "words"),
    [
        ("wait deploy/web --check-http /healthz", None, "is not [https:]PORT[/PATH]"),
        ("wait deploy/web --check-http http://web/healthz", None, "is not [https:]PORT[/PATH]"),
        ("wait deploy/web --check-http 70000", None, "--check-http: port: expected a whole number <= 65535"),
        ("wait shop --check-http 80", None, "--check-http is for KIND/NAME and -f"),
        ("wait deploy/web --prometheus-url http://a", None, "needs a Prometheus check"),
        ("wait deploy/web --checks -", [QUERY], "Give --prometheus-url or --config"),
        ("wait deploy/web --checks - --prometheus-url=", [QUERY], "--prometheus-url: it must be an address"),
        ("wait deploy/web --checks -", [], "found no check"),
        ("wait deploy/web --checks -", workload(), "found no gate and no list of checks"),
        ("wait deploy/web --checks -", [QUERY | {"period": 1}], "checks[0].period: there is no such key"),
        ("wait deploy/web --checks -", [HOST], "the header Host cannot pass"),
        ("wait deploy/web --checks=", None, "--checks is empty"),
        ("wait -f - --checks -", [QUERY], "only one of"),
        ("run --config .", None, "--config takes a file"),
        ("run --config -", {"check": {}}, "<stdin>: check: there is no such key. Did you mean checks?"),
    ],
)
def test_bad_usage(args, stdin, words, tmp_path):
    assert words in refusal(run(*args.split(), "--kubeconfig", tmp_path / "absent", stdin=stdin))


def test_wait_warns_of_a_gate_that_it_leaves_out(saved):
    file, warnings = saved(yaml.dump_all([workload(), GATE])), []
    for flags in (CheckFlags(), CheckFlags(checks=file, prometheus_url="http://a")):
        read_request((), [file], GateSettings(), check_flags=flags, warn=warnings.append)
    assert [each.startswith("left out RolloutGate/shop") for each in warnings] == [True, True]
    assert ["checks are not run" in each for each in warnings] == [True, False]


def test_generate_keeps_a_gates_checks_unless_their_target_is_gone():
    printed = run("generate", "shop", "-f", "-", "-o", "json", stdin=[workload(), GATE])
    assert json.loads(printed.stdout)["spec"]["checks"] == [QUERY]
    stale = {**GATE, "spec": {**GATE["spec"], "checks": [QUERY | {"target": "Deployment/old"}]}}
    assert "Deployment/old is not one of" in refusal(run("generate", "shop", "-f", "-", stdin=[workload(), stale]))


def test_check_says_that_it_runs_none():
    config_map = resource("v1", "ConfigMap", "web")
    gate = {**GATE, "spec": {**GATE["spec"], "targets": [target("ConfigMap")]}}
    result = run("check", "-", "-o", "json", stdin=[config_map, gate])
    assert "the checks of RolloutGate/shop are not run" in result.stderr
    assert json.loads(result.stdout)[0]["message"].endswith("Its checks were not run.")
