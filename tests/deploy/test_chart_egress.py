"""What the chart's NetworkPolicy lets out for the checks and destinations that are configured."""

import pytest

from tests.deploy.rendering import only, render

API_SERVER = {"ports": [{"protocol": "TCP", "port": 6443}]}
DNS = {"ports": [{"protocol": "UDP", "port": 53}, {"protocol": "TCP", "port": 53}]}


def port(number, cidr=None):
    return {"ports": [{"protocol": "TCP", "port": number}], **({"to": [{"ipBlock": {"cidr": cidr}}]} if cidr else {})}


def pods(*namespaces):
    named = {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "In", "values": [*namespaces]}]}
    return {"ports": [{"protocol": "TCP"}], "to": [{"namespaceSelector": named if namespaces else {}}]}


def added(*urls, http=False, given=(API_SERVER, DNS), values=None, **options):
    checks = {"http": http, "prometheus": {f"s{index:02}": {"url": url} for index, url in enumerate(urls)}}
    values = {"checks": checks, "networkPolicy": {"enabled": True, "egress": given}, **(values or {})}
    rules = only(render(values, **options), "NetworkPolicy")["spec"]["egress"]
    assert rules[: len(given)] == list(given)
    return rules[len(given) :]


# Each has a port and a namespace of its own, so that one rendering shows them all.
RULES = {
    "https://metrics.example.com/prometheus": [port(443)],
    "http://me:1234@metrics.example.com?a=b:5@c": [port(80)],
    " HTTPS://me:p@ss@Metrics.Example.com:8001/a:1 ": [port(8001)],
    "http://prometheus:8002": [port(8002), pods("operators")],
    "http://prometheus.monitoring:8003": [port(8003), pods("monitoring")],
    "http://gateway.mimir.svc:8004/prometheus": [port(8004), pods("mimir")],
    "http://query.123.svc.cluster.local.:8005": [port(8005), pods("123")],
    "http://pod-0.headless.vm.svc.example.internal:8006": [port(8006), pods("vm")],
    "http://prometheus.svc:8007": [port(8007), pods("svc")],
    "http://example.com.:8008": [port(8008)],
    "http://a.b.svcs.example.com:08009": [port(8009)],
    "http://a.under_score:8010": [port(8010)],
    "http://192.0.2.7:9090": [port(9090, "192.0.2.7/32")],
    "http://192.0.2.7.example.com:8011": [port(8011)],
    "https://[2001:DB8::1]": [port(443, "2001:db8::1/128")],
    "http://me:pw@[2001:db8::2]:9090/": [port(9090, "2001:db8::2/128")],
    "http://localhost:9090": [],
    "http://another.monitoring:8003": [],
}


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_each_source_gets_its_rules(helm):
    assert added(*RULES, helm=helm) == [rule for rules in RULES.values() for rule in rules]


def test_each_destination_gets_the_rules_of_a_source():
    hooks = [{"name": f"d{index}", "type": "webhook", "url": url} for index, url in enumerate(RULES)]
    wanted = [rule for rules in RULES.values() for rule in rules]
    assert added(values={"notifications": hooks}) == wanted
    assert added(*RULES, values={"notifications": hooks}) == wanted


@pytest.mark.parametrize(
    "destination",
    [
        {"type": "slack", "urlFile": "/url"},
        {"type": "gitlab", "tokenFile": "/token", "repositories": ["a/b"], "namespaces": ["a"]},
    ],
)
def test_a_destination_with_no_url_gets_https_and_dns(destination):
    assert added(given=[], values={"notifications": [{"name": "a", **destination}]}) == [port(443), DNS]


def test_dns_is_let_out_for_a_name_unless_a_rule_has_it():
    narrowed = {**DNS, "to": [{"ipBlock": {"cidr": "192.0.2.53/32"}}]}
    assert added("https://a.example.com", given=[API_SERVER]) == [port(443), DNS]
    assert added("https://a.example.com", given=[narrowed]) == [port(443)]
    assert added("https://192.0.2.7", given=[]) == [port(443, "192.0.2.7/32")]


def test_openshift_has_dns_on_another_port():
    dns = {**pods("openshift-dns"), "ports": [{**each, "port": 5353} for each in DNS["ports"]]}
    assert added("https://a.example.com", flags=["--api-versions=security.openshift.io/v1"]) == [port(443), dns]


@pytest.mark.parametrize(
    ("values", "rule"),
    [
        ({}, pods()),
        ({"watch": {"namespaces": ["b"]}, "shards": {"b": {}, "c": {"namespaces": ["c", "1"]}}}, pods("1", "b", "c")),
        ({"shards": {"a": {"gateSelector": "a", "namespaces": ["a"]}, "b": {"gateSelector": "!a"}}}, pods()),
    ],
)
def test_http_checks_reach_the_watched_namespaces(values, rule):
    assert added(http=True, values=values) == [rule]


def test_nothing_is_opened_without_checks():
    assert added(given=[], values={"clusterName": "prod"}) == []
