"""`python -m hack.realnode COMMAND...` runs a command against a throwaway cluster with a real kubelet and containerd.

All of it runs in private network, mount and PID namespaces: nothing is reachable from outside, nothing outside is
reachable, and every process ends with the command. It needs root, and the packages of `python -m hack.debian`.

The command gets KUBECONFIG, CONTAINERD_ADDRESS, and kubectl and helm on PATH. localhost/app:1, :2 and :3 are busybox.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from hack import tools
from hack.controlplane import ControlPlane, schedulable
from hack.objects import V1, V2, V3
from hack.processes import Processes, interrupt_on_termination
from hack.tools import SetupError, run_main, tool

# Set for the command, so that tests meant for this cluster never follow $KUBECONFIG to another.
KUBECONFIG_VARIABLE = "ROLLOUTGATE_E2E_KUBECONFIG"
_OUTSIDE = "ROLLOUTGATE_OUTER_NAMESPACES"
_SOCKET = "/run/containerd/containerd.sock"
_NODE_ADDRESS, _API_ADDRESS = "10.244.0.1", "10.96.0.1"
_FIXED_PATHS = (
    "/run/containerd",
    "/run/netns",
    "/var/lib/kubelet",
    "/var/lib/cni",
    "/var/log/pods",
    "/var/log/containers",
)
_TUNABLES = {
    "vm/overcommit_memory": 1,
    "vm/panic_on_oom": 0,
    "kernel/panic": 10,
    "kernel/panic_on_oops": 1,
    "kernel/keys/root_maxkeys": 1000000,
    "kernel/keys/root_maxbytes": 25000000,
}


def _run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SetupError(f"{' '.join(map(str, command))}: {done.stderr.strip()}")
    return done.stdout.strip()


def _namespaces() -> set[str]:
    return {os.readlink(f"/proc/self/ns/{kind}") for kind in ("net", "mnt", "pid")}


def app_image() -> Path:
    """The archive of localhost/app:1, built on first use, since no registry is reachable."""
    archive = tools.cache_dir() / "busybox-app.tar"
    if archive.exists():
        return archive
    with tempfile.TemporaryDirectory() as work:
        buildah = "buildah", "--storage-driver=vfs", f"--root={work}/root", f"--runroot={work}/run"
        box = _run(*buildah, "from", "scratch")
        root = Path(_run(*buildah, "mount", box))
        (root / "bin").mkdir()
        (root / "tmp").mkdir()
        shutil.copy("/bin/busybox", root / "bin")
        for applet in ("sh", "sleep", "httpd", "echo", "cat", "tail", "touch", "test", "true", "false"):
            (root / "bin" / applet).symlink_to("busybox")
        entrypoint = json.dumps(["sh", "-c", 'trap "exit 0" TERM INT; sleep 2147483647 & wait'])
        _run(*buildah, "config", "--env", "PATH=/bin", "--entrypoint", entrypoint, box)
        _run(*buildah, "commit", "--quiet", box, f"docker-archive:{work}/app.tar:{V1}")
        Path(shutil.move(f"{work}/app.tar", archive.with_suffix(".new"))).replace(archive)
    return archive


def _make_network() -> None:
    # The API server listens on its own Service address, so pods reach it without kube-proxy.
    _run("ip", "link", "set", "lo", "up")
    # A bridge with no MAC address of its own borrows a pod's. When that pod goes, the others are cut off for a while.
    _run("ip", "link", "add", "pods0", "address", "02:00:00:00:00:01", "type", "bridge")
    _run("ip", "addr", "add", f"{_NODE_ADDRESS}/24", "dev", "pods0")
    _run("ip", "addr", "add", f"{_API_ADDRESS}/32", "dev", "pods0")
    _run("ip", "link", "set", "pods0", "up")


def _shield_the_machine(scratch: Path) -> None:
    """The kubelet and containerd write to fixed paths and set kernel tunables. Never start either without this."""
    for path in _FIXED_PATHS:
        Path(path).mkdir(parents=True, exist_ok=True)
        _run("mount", "-t", "tmpfs", "none", path)
    for path in ("/proc/sys/vm", "/proc/sys/kernel"):
        _run("mount", "--bind", "-o", "ro", path, path)
    # The kubelet will not start until it reads these values, so it gets private copies.
    for tunable, value in _TUNABLES.items():
        copy = scratch / Path(tunable).name
        copy.write_text(f"{value}\n")
        _run("mount", "--bind", copy, f"/proc/sys/{tunable}")
    _run("mount", "--make-rshared", "/")


def _start_containerd(plane: ControlPlane, scratch: Path) -> None:
    ipam = {"type": "host-local", "ranges": [[{"subnet": "10.244.0.0/24"}]], "routes": [{"dst": f"{_API_ADDRESS}/32"}]}
    bridge = {"type": "bridge", "bridge": "pods0", "isGateway": True, "ipam": ipam}
    (scratch / "cni").mkdir()
    (scratch / "cni/10-pods.conflist").write_text(
        json.dumps({"cniVersion": "1.0.0", "name": "pods", "plugins": [bridge]})
    )
    (scratch / "containerd.toml").write_text(f"""
version = 2
root = "{scratch}/containerd"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{V1}"
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/usr/lib/cni"
conf_dir = "{scratch}/cni"
""")
    plane.processes.log("containerd").symlink_to(scratch / "containerd.log")  # Read again after the plane has gone.
    containerd = plane.processes.start("containerd", ["containerd", "--config", scratch / "containerd.toml"])
    images = "ctr", "--address", _SOCKET, "-n", "k8s.io", "images"
    plane.processes.wait_until("containerd", containerd, lambda: not plane.run(*images, "list").returncode)
    _run(*images, "import", app_image())
    _run(*images, "tag", V1, V2, V3)


def _start_kubelet(plane: ControlPlane, scratch: Path) -> None:
    config = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "containerRuntimeEndpoint": f"unix://{_SOCKET}",
        "cgroupDriver": "cgroupfs",
        "cgroupsPerQOS": False,
        "enforceNodeAllocatable": [],
        "failSwapOn": False,
        "featureGates": {"KubeletInUserNamespace": True},
        "resolvConf": "",
        "clusterDNS": ["10.96.0.10"],
        "maxPods": 200,
        "imageGCHighThresholdPercent": 100,
        "evictionHard": {"memory.available": "10Mi"},
        "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
        "authorization": {"mode": "AlwaysAllow"},
    }
    (scratch / "kubelet.json").write_text(json.dumps(config))
    flags = f"--config={scratch}/kubelet.json", f"--kubeconfig={plane.kubeconfig}", f"--node-ip={_NODE_ADDRESS}"
    kubelet = plane.processes.start("kubelet", [tool("kubelet"), *flags, "--hostname-override=node1"])
    plane.processes.wait_until("kubelet", kubelet, lambda: any(map(schedulable, plane.api.items("v1", "Node"))))


def _inside(command: list[str]) -> int:
    if _namespaces() & set(os.environ.pop(_OUTSIDE).split()):
        raise SetupError("refusing to start a kubelet in the machine's own namespaces")
    scratch = Path(os.environ["TMPDIR"])
    _make_network()
    with ControlPlane(nodes=0, address=(_API_ADDRESS, 443)) as plane:
        _shield_the_machine(scratch)
        _start_containerd(plane, scratch)
        _start_kubelet(plane, scratch)
        env = {**plane.env(), KUBECONFIG_VARIABLE: str(plane.kubeconfig), "CONTAINERD_ADDRESS": _SOCKET}
        env["PATH"] = f"{Path(tool('helm')).parent}{os.pathsep}{env['PATH']}"
        return subprocess.call(command, env=env)


def _remove_cgroups(log: Path) -> None:
    """Containers that die with the namespace leave empty cgroups, named by the ids in containerd's log."""
    if log.exists():
        parents = [Path("/sys/fs/cgroup/k8s.io"), *Path("/sys/fs/cgroup").glob("*/k8s.io")]
        containers = set(re.findall("[0-9a-f]{64}", log.read_text(errors="replace")))
        groups = [parent / container for parent in parents for container in containers]
        end = time.monotonic() + 5  # After an interrupt, their processes may still be dying.
        while (groups := [group for group in groups if group.exists()]) and time.monotonic() < end:
            for group in groups:
                with suppress(OSError):
                    group.rmdir()
            time.sleep(0.1)


def _outside(command: list[str]) -> int:
    if os.geteuid() != 0:
        raise SetupError("a real kubelet needs root")
    for name in tools.NAMES:  # Nothing can be downloaded from inside.
        tool(name)
    app_image()
    interrupt_on_termination()
    with Processes() as scratch:
        env = {**os.environ, "TMPDIR": str(scratch.dir), _OUTSIDE: " ".join(_namespaces())}
        unshare = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
        # The shell is process 1, and reaps the shims that containerd orphans.
        inner = ["sh", "-c", '"$@"; exit $?', "init", sys.executable, "-m", "hack.realnode", *command]
        try:
            return subprocess.call(["setpriv", "--pdeathsig", "KILL", *unshare, *inner], env=env)
        finally:
            _remove_cgroups(scratch.dir / "containerd.log")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit("usage: python -m hack.realnode COMMAND...")
    run_main(lambda: (_inside if _OUTSIDE in os.environ else _outside)(sys.argv[1:]), OSError)
