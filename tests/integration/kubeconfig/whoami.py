"""`kubectl auth whoami` with our client. As a program, it takes kubectl's flags and prints JSON."""

import argparse
import json
import sys

import uvloop

from rolloutgate.kube.client import Client
from rolloutgate.kube.errors import ClusterError
from rolloutgate.kube.kubeconfig.impersonation import Impersonation


async def review(client):
    body = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
    return await client.write("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", body)


async def whoami(words):
    parser = argparse.ArgumentParser()
    parser.add_argument("--kubeconfig")
    parser.add_argument("--context")
    parser.add_argument("--as", dest="user", default="")
    parser.add_argument("--as-group", action="append", default=[])
    flags = parser.parse_args(words)
    act_as = Impersonation(flags.user, tuple(flags.as_group))
    async with await Client.connect(flags.kubeconfig, flags.context, act_as) as client:
        return {**await review(client), "namespace": client.credentials.namespace}


if __name__ == "__main__":
    try:
        # The operator's event loop. Tests that call `whoami` use that of the other commands.
        print(json.dumps(uvloop.run(whoami(sys.argv[1:]))))
    except ClusterError as error:
        sys.exit(str(error))
