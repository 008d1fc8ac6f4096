"""What can go wrong in a request to the API server."""

from rolloutgate.api.fields import mapping, mappings
from rolloutgate.api.text import clip


class ClusterError(Exception):
    """Any failure to use the cluster. The text is one line, fit to show."""

    # The server's Retry-After, in seconds.
    retry_after: float = 0


class ConfigurationError(ClusterError):
    """There is no usable kubeconfig or service account."""


class UnreachableError(ClusterError):
    """No whole answer came, so a write may or may not have happened."""


class UnreadableObjectError(ClusterError):
    """The server sent an object that cannot be decoded. The text names it."""


class ApiError(ClusterError):
    """The server answered with an error code."""

    def __init__(self, code: int, status: object, retry_after: float = 0) -> None:
        status = status if isinstance(status, dict) else {}
        details = status.get("details")
        self.code = code
        self.retry_after = retry_after
        # A 404 that names no object is about the path, or comes from a proxy. It does not show that anything is gone.
        self.absent = code == 404 and isinstance(details, dict) and bool(details.get("name"))
        causes = mappings(mapping(status, "details"), "causes")
        self.namespace_terminating = any(cause.get("reason") == "NamespaceTerminating" for cause in causes)
        super().__init__(f"{clip(str(status.get('message') or 'the API server refused the request'), 600)} ({code})")
