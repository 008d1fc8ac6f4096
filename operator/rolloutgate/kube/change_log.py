"""Tells whether anything has changed in a namespace, without relying on any gate's subscriptions."""


class ChangeLog:
    """Numbers the changes to a store, and keeps each namespace's latest. Cluster-scoped objects count under ""."""

    def __init__(self) -> None:
        self.latest = 0
        self._by_namespace: dict[str, int] = {}
        self._forgotten_up_to = 0

    def record(self, namespace: str) -> None:
        self._by_namespace[namespace] = self.latest = self.latest + 1

    def any_since(self, number: int, namespace: str) -> bool:
        """True, too, if that is no longer known."""
        return self._by_namespace.get(namespace, self._forgotten_up_to) > number

    def forget_up_to(self, number: int) -> None:
        """Namespaces come and go, so call it now and then."""
        self._by_namespace = {namespace: last for namespace, last in self._by_namespace.items() if last > number}
        self._forgotten_up_to = number
