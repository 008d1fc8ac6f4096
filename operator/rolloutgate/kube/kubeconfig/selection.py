"""The cluster, user and namespace that a context stands for."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yarl import URL

from rolloutgate.kube.kubeconfig.documents import convert
from rolloutgate.kube.kubeconfig.entries import Cluster, Context, User
from rolloutgate.kube.kubeconfig.files import Merged


class Selection(NamedTuple):
    """A context with its entries looked up, and their paths made absolute."""

    server: URL
    cluster: Cluster
    user: User
    # Where the user is defined, for saving refreshed tokens.
    user_name: str = ""
    user_file: Path | None = None


def find_context(merged: Merged, name: str) -> Context:
    """Empty if no context is named. Raises ValueError."""
    if not name:
        return Context()
    if name not in merged.contexts:
        raise ValueError(f"it has no context named {name}")
    return convert(merged.contexts[name].body, Context, f"context {name}")


def select(merged: Merged, name: str) -> Selection:
    """Raises ValueError. Where kubectl would try localhost:8080 or ask for a password, this refuses."""
    if not name:
        raise ValueError("it has no current-context. Pass --context")
    context = find_context(merged, name)
    if not (entry := merged.clusters.get(context.cluster)):
        raise ValueError(f"context {name} names no cluster that the file defines")
    cluster = convert(entry.body, Cluster, f"cluster {context.cluster}").relative_to(entry.file.parent)
    if not cluster.server:
        raise ValueError(f"cluster {context.cluster} has no server")
    if not _is_host_name(cluster.tls_server_name):
        raise ValueError(f"the tls-server-name of cluster {context.cluster} is not a host name")
    server = server_url(cluster.server)
    if not (entry := merged.users.get(context.user)):
        if server.scheme == "https":
            raise ValueError(f"context {name} names no user that the file defines")
        return Selection(server, cluster, User())
    user = convert(entry.body, User, f"user {context.user}").relative_to(entry.file.parent)
    if "://" not in cluster.server:
        # Nobody asked for plain HTTP, so no secret is sent over it.
        user = User(
            as_user=user.as_user, as_uid=user.as_uid, as_groups=user.as_groups, as_user_extra=user.as_user_extra
        )
    return Selection(server, cluster, user, context.user, entry.file)


def server_url(server: str) -> URL:
    """A URL, whose path goes before that of each request, or a host and port for plain HTTP. Raises ValueError."""
    has_scheme = "://" in server
    with suppress(ValueError):
        url = URL(server if has_scheme else f"http://{server}")
        if url.scheme in ("http", "https") and url.host and " " not in url.host and (has_scheme or url.path == "/"):
            return url.with_path(url.raw_path.rstrip("/"), encoded=True)
    raise ValueError(f"the server, {server.rpartition('@')[2]}, is not a URL")


def _is_host_name(name: str) -> bool:
    """Whether TLS can send it as the name of a server."""
    try:
        return not name.startswith(".") and b"\0" not in name.encode("idna")
    except UnicodeError:
        return False
