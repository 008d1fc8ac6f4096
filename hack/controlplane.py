"""A real, throwaway Kubernetes control plane on loopback, which needs no root and no containers.

`python -m hack.controlplane COMMAND...` runs a command against one, with the CRD and simulated nodes.
"""

import json
import os
import secrets
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from hack.api import Json
from hack.cluster import Cluster, write_kubeconfig
from hack.processes import Processes, free_port, interrupt_on_termination
from hack.simnode.nodes import simulated_node
from hack.tools import SetupError, run_main, tool


class ControlPlane(Cluster):
    """etcd and the API server; with `controllers`, the controller manager, the scheduler and `nodes` simulated nodes.

    Use it in a `with` block. Its processes and files also go when the process that made it is killed.
    resourceVersions count from `first_version` or, if that is not given, from $FIRST_VERSION.
    """

    def __init__(
        self,
        *,
        controllers: bool = True,
        nodes: int = 3,
        apiserver_flags: Sequence[str] = (),
        address: tuple[str, int] | None = None,
        first_version: int | None = None,
    ) -> None:
        self._first_version = first_version or _first_version()
        self._controllers, self._nodes, self._flags = controllers, nodes, apiserver_flags
        self._host, self._port = address or ("127.0.0.1", free_port())
        self.etcd_url = f"http://127.0.0.1:{free_port()}"
        self.processes = Processes()
        folder = self.processes.dir
        token = secrets.token_hex(16)
        (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
        key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        pem = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
        (folder / "sa.key").write_bytes(key.private_bytes(*pem))
        server = f"https://{self._host}:{self._port}"
        super().__init__(
            write_kubeconfig(folder / "kubeconfig", server, folder / "certs/apiserver.crt", {"token": token})
        )

    def __enter__(self) -> Self:
        try:
            self._start_etcd()
            if self._first_version:
                self._count_from(self._first_version)
            self.start_apiserver()
            if self._controllers:
                self._start_controllers()
                if self._nodes:
                    self._start_nodes()
        except BaseException:
            self.processes.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.processes.close()

    def _start_etcd(self) -> None:
        peer = f"http://127.0.0.1:{free_port()}"
        command = [
            tool("etcd"),
            f"--data-dir={self.dir}/etcd",
            "--unsafe-no-fsync",
            "--quota-backend-bytes=8000000000",
            # Without progress notifications this etcd leaves an idle kind's watch cache behind, and watches fail.
            "--experimental-watch-progress-notify-interval=1s",
            f"--listen-client-urls={self.etcd_url}",
            f"--advertise-client-urls={self.etcd_url}",
            f"--listen-peer-urls={peer}",
            f"--initial-advertise-peer-urls={peer}",
            f"--initial-cluster=default={peer}",
        ]
        log = self.processes.log("etcd")
        log.write_text("")
        self._etcd_process = etcd = self.processes.start("etcd", command)
        self.processes.wait_until("etcd", etcd, lambda: "ready to serve client requests" in log.read_text())

    def _etcdctl(self, *args: str | Path) -> str:
        command = [tool("etcdctl"), f"--endpoints={self.etcd_url}", "--command-timeout=60s", *args]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise SetupError(f"etcdctl {args[0]} failed: {done.stderr}")
        return done.stdout

    def _revision(self) -> int:
        """That of a new write."""
        return int(json.loads(self._etcdctl("put", "unused", "key", "--write-out=json"))["header"]["revision"])

    def _count_from(self, version: int) -> None:
        """etcd has no flag for this. But it resumes from no less than its last compaction, which its file records."""
        compacted = self._revision()
        self._etcdctl("compact", "--physical", str(compacted))
        self._etcd_process.terminate()
        self._etcd_process.wait()
        database = self.dir / "etcd/member/snap/db"
        old, new = (b"finishedCompactRev" + struct.pack(">q", each) for each in (compacted, version))
        if old not in (data := database.read_bytes()):
            raise SetupError("etcd's database does not record its compaction where it was expected")
        database.write_bytes(data.replace(old, new))
        self._start_etcd()

    def back_up(self) -> Path:
        """A snapshot of etcd, for `restore`."""
        path = self.dir / f"snapshot-{secrets.token_hex(4)}.db"
        self._etcdctl("snapshot", "save", path)
        return path

    def restore(self, snapshot: Path, jump: int = 0) -> None:
        """Takes etcd back to a snapshot. Stop the API server first, and start it after.

        Objects keep their old resourceVersions. New ones count on from the snapshot's, plus `jump`, as they do after
        the `--bump-revision` and `--mark-compacted` of later versions of etcd.
        """
        self._etcd_process.kill()
        self._etcd_process.wait()
        shutil.rmtree(self.dir / "etcd")
        self._etcdctl("snapshot", "restore", snapshot, f"--data-dir={self.dir}/etcd")
        self._start_etcd()
        if jump:
            self._count_from(self._revision() + jump)

    def start_apiserver(self) -> None:
        """Starts the API server, on the same port and data as before, and waits until it is ready."""
        # A loopback address cannot be an endpoint of the `kubernetes` Service.
        loopback = ["--endpoint-reconciler-type=none"] if self._host == "127.0.0.1" else []
        command = [
            tool("kube-apiserver"),
            f"--etcd-servers={self.etcd_url}",
            f"--cert-dir={self.dir}/certs",
            f"--bind-address={self._host}",
            f"--advertise-address={self._host}",
            f"--secure-port={self._port}",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--authorization-mode=RBAC",
            f"--token-auth-file={self.dir}/tokens.csv",
            "--service-account-issuer=https://kubernetes.default.svc",
            f"--service-account-key-file={self.dir}/sa.key",
            f"--service-account-signing-key-file={self.dir}/sa.key",
            "--kubelet-preferred-address-types=InternalIP",
            *loopback,
            *self._flags,
        ]
        self.apiserver = self.processes.start("apiserver", command)
        self.processes.wait_until("apiserver", self.apiserver, lambda: self.api.answers("/readyz"))

    def stop_apiserver(self) -> None:
        """Kills the API server, as a crash would."""
        self.apiserver.kill()
        self.apiserver.wait()

    def _start_controllers(self) -> None:
        common = [
            f"--kubeconfig={self.kubeconfig}",
            "--secure-port=0",
            "--leader-elect=false",
            "--kube-api-qps=500",
            "--kube-api-burst=1000",
        ]
        own = [
            f"--service-account-private-key-file={self.dir}/sa.key",
            f"--root-ca-file={self.api.ca_file}",
            f"--flex-volume-plugin-dir={self.dir}/flexvolume",
            "--node-monitor-period=1s",
        ]
        manager = self.processes.start("controller-manager", [tool("kube-controller-manager"), *common, *own])
        self.processes.start("scheduler", [tool("kube-scheduler"), *common])
        account = "/api/v1/namespaces/default/serviceaccounts/default"
        self.processes.wait_until("controller-manager", manager, lambda: self.api.answers(account))

    def _start_nodes(self) -> None:
        for number in range(1, self._nodes + 1):
            self.api.apply(simulated_node(f"simulated-{number}"))
        simnode = self.processes.start("simnode", [sys.executable, "-m", "hack.simnode", self.kubeconfig])
        self.processes.wait_until("simnode", simnode, lambda: all(map(schedulable, self.api.items("v1", "Node"))))


def _first_version() -> int:
    text = os.environ.get("FIRST_VERSION") or "0"
    if not (text.isascii() and text.isdecimal() and len(text) <= 19 and int(text) < 9 * 10**18):
        raise SetupError(f"FIRST_VERSION={text} is not a whole number below 9000000000000000000")
    return int(text)


def schedulable(node: Json) -> bool:
    """Whether a node is Ready, and the control plane has lifted the taints of a new one."""
    ready = any(c["type"] == "Ready" and c["status"] == "True" for c in node["status"].get("conditions", []))
    return ready and not any(t["key"].startswith("node.kubernetes.io/") for t in node["spec"].get("taints", []))


def main(command: list[str]) -> int:
    interrupt_on_termination()
    with ControlPlane() as plane:
        plane.install_crd()
        return subprocess.call(command, env=plane.env())


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit("usage: python -m hack.controlplane COMMAND...")
    run_main(lambda: main(sys.argv[1:]), OSError)
