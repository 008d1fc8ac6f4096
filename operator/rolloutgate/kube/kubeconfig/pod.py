"""The service account of the pod that we run in."""

import os
from contextlib import suppress
from pathlib import Path

from rolloutgate.kube.kubeconfig.entries import Cluster, User
from rolloutgate.kube.kubeconfig.selection import Selection, server_url

_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


def in_pod() -> bool:
    """Whether this is a pod with a service account's token."""
    has_address = os.environ.get("KUBERNETES_SERVICE_HOST") and os.environ.get("KUBERNETES_SERVICE_PORT")
    return bool(has_address) and os.path.isfile(_ACCOUNT / "token")


def account_namespace() -> str:
    with suppress(OSError):
        return (_ACCOUNT / "namespace").read_text().strip() or "default"
    return "default"


def service_account() -> Selection:
    """Raises OSError or ValueError."""
    # Slow to import, and most commands run outside a pod.
    from kubernetes.aio import client, config

    settings = client.Configuration()
    try:
        config.load_incluster_config(settings, try_refresh_token=False)
    except config.ConfigException as error:
        raise ValueError(str(error)) from None
    cluster = Cluster(server=settings.host, certificate_authority=settings.ssl_ca_cert)
    return Selection(server_url(cluster.server), cluster, User(token_file=str(_ACCOUNT / "token")))
