"""RolloutGate judges Kubernetes rollouts."""

from rolloutgate import _compat

_compat.install()
