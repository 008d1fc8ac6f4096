"""What `rolloutgate run` was asked to do."""

from dataclasses import dataclass, field

from rolloutgate.api.selectors import Selector
from rolloutgate.kube.kubeconfig.impersonation import Impersonation


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The operator's flags, parsed and checked."""

    kubeconfig: str | None = None
    context: str | None = None
    act_as: Impersonation | None = None
    # Empty for all of them.
    namespaces: tuple[str, ...] = ()
    gate_selector: Selector = field(default_factory=Selector)
    cross_namespace: bool = False
    leader_elect: bool = False
    lease_name: str = "rolloutgate"
    lease_namespace: str | None = None
    # None for every address.
    bind_address: str | None = None
    metrics_port: int = 8080
    health_port: int = 8081
    metric_labels: tuple[str, ...] = ()
    resync_seconds: float = 300
