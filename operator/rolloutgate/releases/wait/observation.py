"""What a wait sees of a gate, whether an operator judges or this process does."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import State
from rolloutgate.releases.errors import Code
from rolloutgate.releases.gate_watch import ReadFailure
from rolloutgate.releases.reports import GateReport

CODES = {State.PASSED: Code.PASSED, State.FAILED: Code.FAILED, State.DEGRADED: Code.FAILED}


class Observation(NamedTuple):
    """One gate, as a wait last saw it."""

    report: GateReport
    # None while there is no verdict.
    code: Code | None = None
    # The gate whose present status the report shows. There is none for a release that is over, or yet to come.
    gate: Gate | None = None


class VerdictSource(Protocol):
    """Where a wait gets its verdicts."""

    # Seconds until the answer may change with no event from the cluster.
    due: float | None

    async def look(self) -> Sequence[Observation] | ReadFailure | None:
        """An observation of each gate, or None while loading. May raise ClusterError."""


def overall_code(standings: Sequence[Observation]) -> Code | None:
    """The first bad verdict ends the wait. A pass needs every gate to pass."""
    codes = {each.code for each in standings}
    return next((code for code in (Code.FAILED, Code.SUPERSEDED, None) if code in codes), Code.PASSED)
