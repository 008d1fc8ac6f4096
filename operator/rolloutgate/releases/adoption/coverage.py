"""The workloads that users' own gates judge already, and that adoption therefore leaves alone."""

from collections.abc import Iterable, Iterator

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Kind
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Spec, Target
from rolloutgate.judge.matching.targets import InvalidSpecError, kind_of
from rolloutgate.judge.objects.records import Meta
from rolloutgate.releases.adoption.members import KINDS


class Coverage:
    """For one namespace. A gate in another does not count: its author could take a team's gate away."""

    __slots__ = ("_named", "_selectors")

    def __init__(self, gates: Iterable[Gate] = ()) -> None:
        # By a workload's kind and name: the gates that name it.
        self._named: dict[tuple[Kind, str], tuple[str, ...]] = {}
        # By the name of a gate.
        self._selectors: dict[str, list[tuple[Kind, Selector]]] = {}
        for gate in gates:
            self.add(gate)

    def __bool__(self) -> bool:
        return bool(self._named or self._selectors)

    def add(self, gate: Gate) -> None:
        for kind, target in _workload_targets(gate):
            if target.selector is None:
                self._named[kind, target.name] = (*self._named.get((kind, target.name), ()), gate.name)
            else:
                self._selectors.setdefault(gate.name, []).append((kind, target.selector))

    def remove(self, gate: Gate) -> None:
        """Takes the gate as it was when it was added."""
        self._selectors.pop(gate.name, None)
        for kind, target in _workload_targets(gate):
            if others := tuple(each for each in self._named.pop((kind, target.name), ()) if each != gate.name):
                self._named[kind, target.name] = others

    def gate_of(self, workload: Meta) -> str:
        """The name of a gate that covers it, or empty."""
        if naming := self._named.get((workload.key.kind, workload.name)):
            return naming[0]
        for name, selectors in self._selectors.items():
            if any(kind == workload.key.kind and selector.matches(workload.labels) for kind, selector in selectors):
                return name
        return ""


def covers_the_same(one: Gate | None, other: Gate | None) -> bool:
    first, second = (
        [(kind, target.name, target.selector) for kind, target in _workload_targets(gate)] if gate else []
        for gate in (one, other)
    )
    return first == second


def _workload_targets(gate: Gate) -> Iterator[tuple[Kind, Target]]:
    for target in gate.spec.targets if gate.adoption is None and isinstance(gate.spec, Spec) else ():
        try:
            kind = kind_of(target)
        except InvalidSpecError:
            continue
        if kind in KINDS and target.namespace in ("", gate.namespace):
            yield kind, target
