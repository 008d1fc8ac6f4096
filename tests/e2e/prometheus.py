"""A real Prometheus beside the cluster, with the shipped scrape configuration and a release's own rules.

Also promtool, which runs the same rules and queries over hours of made-up samples.
"""

import json
import re
import subprocess
from itertools import product

import urllib3
import yaml

from hack.dashboard import DASHBOARD
from hack.processes import free_port
from hack.tools import ROOT


def fill_in(expression, seconds=3600, **chosen):
    """As Grafana would, for a time range of that length. A variable that is not chosen has its default."""
    variables = json.loads(DASHBOARD.read_text())["templating"]["list"]
    values = {each["name"]: each.get("allValue", each["query"]) for each in variables}
    values |= {"__range": f"{seconds}s", "__range_s": str(seconds), "__rate_interval": f"{seconds}s", **chosen}
    return re.sub(r"\$([a-z_]+)", lambda found: values[found[1]], expression)


def dashboard_queries(seconds=3600, **chosen):
    """By the title of their panel."""
    panels = (panel for each in json.loads(DASHBOARD.read_text())["panels"] for panel in each.get("panels", [each]))
    return {each["title"]: [fill_in(query["expr"], seconds, **chosen) for query in each["targets"]] for each in panels}


def promtool_test(folder, series, rules=None, **checks):
    """Samples are one minute apart."""
    tests = [{"interval": "1m", "input_series": series, **checks}]
    (folder / "rules.yaml").write_text(yaml.safe_dump(rules or {"groups": []}))
    (folder / "test.yaml").write_text(yaml.safe_dump({"rule_files": ["rules.yaml"], "tests": tests}))
    done = subprocess.run(["promtool", "test", "rules", folder / "test.yaml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def discover(cluster, namespace):
    """Debian builds Prometheus without Kubernetes discovery. This gives the targets and labels that it would."""
    for endpoints in cluster.api.items("v1", "Endpoints", namespace):
        for subset in endpoints.get("subsets", []):
            for address, port in product(subset["addresses"], subset["ports"]):
                labels = {
                    "namespace": namespace,
                    "service_name": endpoints["metadata"]["name"],
                    "service_label_app_kubernetes_io_name": endpoints["metadata"]["labels"]["app.kubernetes.io/name"],
                    "endpoint_port_name": port["name"],
                    "pod_name": address["targetRef"]["name"],
                }
                meta = {f"__meta_kubernetes_{name}": value for name, value in labels.items()}
                yield {"targets": [f"{address['ip']}:{port['port']}"], "labels": meta}


class Prometheus:
    def __init__(self, processes, cluster, rules):
        config = yaml.safe_load((ROOT / "deploy/monitoring/prometheus.yaml").read_text())
        config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
        (job,) = config["scrape_configs"]
        job["static_configs"] = list(discover(cluster, job.pop("kubernetes_sd_configs")[0]["namespaces"]["names"][0]))
        (processes.dir / "prometheus.yaml").write_text(yaml.safe_dump(config))
        (processes.dir / "rules.yaml").write_text(yaml.safe_dump(rules))
        self.address = f"127.0.0.1:{free_port()}"
        files = f"--config.file={processes.dir}/prometheus.yaml", f"--storage.tsdb.path={processes.dir}/data"
        server = processes.start("prometheus", ["prometheus", *files, f"--web.listen-address={self.address}"])
        processes.wait_until("prometheus", server, lambda: "Server is ready" in processes.log("prometheus").read_text())

    def get(self, path, **fields):
        reply = urllib3.request("GET", f"http://{self.address}/api/v1/{path}", fields=fields).json()
        assert reply["status"] == "success", (fields, reply)
        return reply["data"]

    def query(self, expression):
        """Pairs of labels and value."""
        return [(found["metric"], float(found["value"][1])) for found in self.get("query", query=expression)["result"]]

    def firing(self):
        return {
            alert["labels"]["alertname"]: alert for alert in self.get("alerts")["alerts"] if alert["state"] == "firing"
        }
