"""Gives kubectl and our client the same kubeconfig, flags and environment, and compares who they turn out to be."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from hack.tools import tool
from rolloutgate.kube.errors import ClusterError
from tests.integration.kubeconfig import whoami
from tests.integration.kubeconfig.certificates import Certificate, encoded
from tests.integration.kubeconfig.servers import Handler, Server, front, server_tls

V1, V1BETA1 = "client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"
HOST = "api.cluster.test"


class Outcome(NamedTuple):
    """The server's userInfo, and the fronts and proxies that the request passed."""

    user: dict
    route: set

    @property
    def name(self):
        return self.user["username"].rpartition(":")[2]


class _NoCluster(Handler):
    def do_POST(self):
        self.body()
        self.answer(400)

    do_GET = do_POST


class Rig:
    def __init__(self, cluster, folder, monkeypatch):
        self.cluster, self.api, self.dir, self.setenv = cluster, cluster.api, folder, monkeypatch.setenv
        self.authority = Certificate("authority", authority=True)
        self._seen, self._servers = [], []
        for name in list(os.environ):
            if name.upper().endswith("_PROXY") or name.startswith(("KUBERNETES_", "POD_")):
                monkeypatch.delenv(name)
        self.kubectl_path = tool("kubectl")
        self.setenv("KUBECONFIG", str(folder / "config"))
        self.setenv("KUBECACHEDIR", str(folder / "cache"))
        # Where kubectl goes when it finds no server, in place of localhost:8080.
        self.setenv("KUBERNETES_MASTER", self.serve(_NoCluster).url)

    def close(self):
        for server in self._servers:
            server.close()

    def token(self, name):
        return self.cluster.token("default", name)

    def serve(self, handler, tls=None):
        self._servers.append(Server(handler, self._seen, tls))
        return self._servers[-1]

    def tls(self, hosts=("127.0.0.1", HOST)):
        return server_tls(self.dir, Certificate("server", self.authority, hosts=hosts))

    def front(self, name="front", host="127.0.0.1", tls=None, **options):
        """A kubeconfig's `cluster` for a new TLS front."""
        server = self.serve(front(self.api, name, **options), tls or self.tls())
        return {"server": f"https://{host}:{server.port}", "certificate-authority-data": encoded(self.authority.pem)}

    def direct(self):
        return {"server": self.api.server, "certificate-authority": str(self.api.ca_file)}

    def write(self, name, text, mode=0o600):
        (path := self.dir / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text if isinstance(text, str) else yaml.safe_dump(text))
        path.chmod(mode)
        return path

    def config(self, cluster=None, user=None, *, file="config", name="main", current=None, **context):
        """Writes a kubeconfig with one of each entry. By default it is the administrator's."""
        document = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name if current is None else current,
            "contexts": [{"name": name, "context": {"cluster": name, "user": name, **context}}],
            "clusters": [{"name": name, "cluster": cluster or self.direct()}],
            "users": [{"name": name, "user": user or {"token": self.api.token}}],
        }
        return self.write(file, document)

    def plugin(self, status, before="", file="plugin", version=V1, **fields):
        """A kubeconfig's `user` for a shell script that does `before`, and prints this status."""
        answer = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": status})
        script = self.write(file, f"#!/bin/sh\n{before}\ncat <<END\n{answer}\nEND\n", 0o700)
        return {"exec": {"apiVersion": version, "command": str(script), "interactiveMode": "IfAvailable", **fields}}

    def kubectl(self, *words, under=(), stdin=subprocess.DEVNULL):
        return self._run([*under, self.kubectl_path, *words], stdin)

    def _run(self, command, stdin):
        return subprocess.run(command, stdin=stdin, capture_output=True, text=True, timeout=120)

    def _outcome(self, review):
        return Outcome(review["status"]["userInfo"], set(self._seen))

    def theirs(self, *flags, **how):
        self._seen.clear()
        done = self.kubectl("auth", "whoami", "--output=json", *flags, **how)
        assert done.returncode == 0, done.stderr
        return self._outcome(json.loads(done.stdout))

    def our_process(self, *flags, under=(), stdin=subprocess.DEVNULL):
        return self._run([*under, sys.executable, whoami.__file__, *flags], stdin)

    def ours(self, *flags, **how):
        """With `under`, a command that wraps the client, or with `stdin`, it is a process of its own."""
        self._seen.clear()
        if not how:
            return self._outcome(asyncio.run(whoami.whoami(flags)))
        done = self.our_process(*flags, **how)
        assert done.returncode == 0, done.stderr
        return self._outcome(json.loads(done.stdout))

    def same(self, *flags, **how):
        """Both must be the same user, by the same route."""
        theirs = self.theirs(*flags, **how)
        ours = self.ours(*flags, **how)
        assert ours == theirs, f"we are {ours}, and kubectl is {theirs}"
        return theirs

    def same_namespace(self, *flags, **how):
        log = self.kubectl("get", "configmaps", "--v=6", *flags, **how).stderr
        theirs = re.search(r"/namespaces/([^/]+)/configmaps", log)
        assert theirs, log
        assert json.loads(self.our_process(*flags, **how).stdout)["namespace"] == theirs[1]
        return theirs[1]

    def rolloutgate(self, *words, under=()):
        """The result of a command, and the fronts and proxies that it passed."""
        self._seen.clear()
        done = self._run([*under, Path(sys.executable).parent / "rolloutgate", *words], subprocess.DEVNULL)
        return done, set(self._seen)

    def both_refuse(self, *flags):
        """Returns our error."""
        done = self.kubectl("auth", "whoami", *flags)
        assert done.returncode, done.stdout
        with pytest.raises(ClusterError) as caught:
            self.ours(*flags)
        assert "\n" not in str(caught.value)
        return str(caught.value)


def mounting(script):
    """For `under`: runs the client in a mount namespace of its own, after this shell script."""
    return ["unshare", "--map-root-user", "--mount", "sh", "-ec", f'{script}; exec "$@"', "sh"]
