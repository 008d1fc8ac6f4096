"""TODO"""

from collections.abc import Sequence

from msgspec.structs import replace

from rolloutgate.api.text import clip
from rolloutgate.cli import terminal
from rolloutgate.releases import reports, revisions
from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.session import Session


async def fetch_history(session: Session, word: str, only: Sequence[str], number: int | None) -> HistoryReport:
    gate, chosen = await revisions.choose(session, word, only)
    if gate and gate.status is None:
        terminal.warn(f"no operator has judged gate {gate.name}. {reports.CHECK_OPERATOR}")
    workloads = [await _workload(session, *each, number, alone=gate is None) for each in chosen.items()]
    if number:
        known = ", ".join(sorted({str(each.number) for found in workloads for each in found.revisions}, key=int))
        workloads = [replace(w, revisions=[each for each in w.revisions if each.number == number]) for w in workloads]
        workloads = [each for each in workloads if each.revisions]
        if not workloads:
            raise ReleaseError(f"{word} has no revision {number}. Those kept are: {clip(known) or 'none'}")
    attempts = list(_attempts(session, gate)) if gate else []
    return HistoryReport(session.namespace, gate.name if gate else "", attempts, workloads)
