"""The control plane survives what tests do to it, and nothing that the harness starts outlives it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hack.cluster import eventually
from hack.objects import V1, workload
from hack.tools import ROOT, SetupError, kubernetes_version, tool

OWNER = """
import time
from hack.processes import Processes, interrupt_on_termination
interrupt_on_termination()
with Processes() as processes:
    print(processes.start("child", ["sleep", "600"]).pid, processes.dir, flush=True)
    time.sleep(600)
"""


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_children_and_files_go_with_their_owner(number):
    with subprocess.Popen([sys.executable, "-c", OWNER], cwd=ROOT, stdout=subprocess.PIPE, text=True) as owner:
        pid, folder = owner.stdout.readline().split()
        was_there = is_running(pid) and Path(folder).exists()
        owner.send_signal(number)
    assert was_there
    eventually(lambda: not is_running(pid) and not Path(folder).exists())


def test_an_unpinned_version_is_refused(monkeypatch):
    monkeypatch.setenv("KUBERNETES", "1.12")
    with pytest.raises(SetupError, match=r"choose 1\.34 or 1\.30"):
        tool("kubectl")


def test_the_chosen_version_runs(cluster):
    assert cluster.api.request("GET", "/version")["gitVersion"].startswith(f"v{kubernetes_version()}")


def test_versions_count_from_where_they_were_told_to(cluster):
    version = cluster.api.request("GET", "/api/v1/namespaces/default")["metadata"]["resourceVersion"]
    assert 0 < int(version) - int(os.environ.get("FIRST_VERSION") or 0) < 10**6


def test_a_rollout_finishes_across_an_outage(private_cluster, private_world):
    private_world.apply(workload("Deployment", replicas=2, image=f"{V1}-slow2"))
    eventually(lambda: len(private_world.pods()) == 2)
    private_cluster.stop_apiserver()
    assert not private_cluster.api.answers("/readyz")
    private_cluster.start_apiserver()
    private_world.kubectl("rollout", "status", "deployment/web", "--timeout=90s")
