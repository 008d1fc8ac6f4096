"""TODO"""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from rolloutgate.api.reasons import Reason
from rolloutgate.releases.reports import GateReport, TargetReport


class EventReport(Struct, frozen=True):
    reason: str
    message: str
    count: int
    last: datetime


class ContainerLog(Struct, frozen=True):
    pod: str
    container: str
    previous: bool = False
    lines: tuple[str, ...] = ()
    # Why there are no lines, unless the container wrote none.
    error: str = ""


class Fault(Struct, frozen=True):
    reason: Reason
    message: str
    pods: list[str]
    events: list[EventReport]
    log: ContainerLog | None
    advice: str


class ExplainedRevision(Struct, frozen=True, rename="camel"):
    hash: str
    number: int | None
    current: bool
    last_passed: bool
    images: list[str]
    pods: int
    ready: int
    events: list[EventReport]
    faults: list[Fault]


class ExplainedTarget(TargetReport, frozen=True):
    events: Sequence[EventReport] = ()
    revisions: Sequence[ExplainedRevision] = ()
    advice: str = ""


class Explanation(GateReport, frozen=True):
    targets: tuple[ExplainedTarget, ...] = ()
    notes: tuple[str, ...] = ()
