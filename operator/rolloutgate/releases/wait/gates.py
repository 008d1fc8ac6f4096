"""Waiting for an operator's verdicts, and believing only those that are current."""

import time
from collections.abc import Mapping, Sequence, Set

from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Outcome, Reason, State
from rolloutgate.judge.clocks import attempts
from rolloutgate.kube.errors import ApiError
from rolloutgate.kube.sink import Name
from rolloutgate.releases import freshness, reports, skew
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.gate_watch import GateWatch, ReadFailure
from rolloutgate.releases.reports import GateReport
from rolloutgate.releases.session import Session
from rolloutgate.releases.wait import deletions
from rolloutgate.releases.wait.observation import CODES, Observation, overall_code
from rolloutgate.releases.warn import Warn

_RECHECK_SECONDS = 1
# An operator records a mere scaling within about a second. If none does, the verdict stands.
_SLIGHT_LAG_SECONDS = 2
_RECORDED = {Outcome.PASSED: Code.PASSED, Outcome.FAILED: Code.FAILED}


class GateSource:
    due: float | None = None

    def __init__(
        self,
        session: Session,
        watch: GateWatch,
        names: Mapping[Name, str | None],
        release: str | None,
        *,
        trust: bool,
        warn: Warn | None = None,
    ) -> None:
        """Each of `names` may have a release of its own. `release` overrides them all."""
        self._session, self._watch, self._names = session, watch, names
        self._release, self._trust, self._warn = release, trust, warn
        # By gate: the first attempt that can speak for the release, once it has been seen in the spec.
        self._first_attempt: dict[str, int] = {}
        self._checked: dict[str, tuple[Gate, float, freshness.UnjudgedChange | None]] = {}
        self._lagging_since: dict[str, float] = {}
        # Each gate that has been seen, and the code for which it last stood.
        self._seen: dict[Name, Code | None] = {}
        self._absences = deletions.AbsenceTimer()
        # The gates that have been seen at the release, whatever has been created under their names since.
        self._reached: set[Name] = set()
        self._warned: set[str] = set()

    async def look(self) -> Sequence[Observation] | ReadFailure | None:
        gates = self._watch.gates()
        if not isinstance(gates, dict):
            return gates
        if not gates and not self._names and not self._seen:
            return [_absent(self._session.namespace, "", "No gate matches the selector yet.")]
        began = time.monotonic()
        try:
            standings = await self._standings(gates, checked_since=None)
            if overall_code(standings) is Code.PASSED:
                # One gate may have passed long before the last.
                standings = await self._standings(gates, checked_since=began)
        except ApiError as error:
            if error.code != 403:
                raise
            remedy = "Grant get and list on the gate's targets, or pass --trust-status"
            return ReadFailure(f"cannot tell whether the verdict is for this release: {error}. {remedy}", refused=True)
        # The reads took time. A gate that has moved on meanwhile has woken the wait again.
        latest = self._watch.gates()
        return standings if isinstance(latest, dict) and _verdicts(latest) == _verdicts(gates) else None

    async def _standings(self, gates: dict[Name, Gate], checked_since: float | None) -> list[Observation]:
        missing = self._seen.keys() - gates.keys()
        gone = self._absences.overdue(missing, deletions.RETURN_SECONDS)
        standings = []
        for name in self._names or sorted({*gates, *self._seen}):
            if name in gates:
                self._seen.setdefault(name)
                standings.append(await self._standing(gates[name], checked_since))
                self._seen[name] = standings[-1].code
            elif name in gone and gates and not self._names and not self._was_awaited(name):
                # The gate of an earlier release has been pruned. The rest decide.
                del self._seen[name]
            else:
                standings.append(self._missing(name, missing))
        return standings

    def _was_awaited(self, name: Name) -> bool:
        return name in self._reached and self._seen[name] is not Code.PASSED

    def _missing(self, name: Name, missing: Set[Name]) -> Observation:
        if name not in self._seen:
            return _absent(*name, f"There is no such gate in namespace {name[0]} yet.")
        what = "The gate was deleted" if self._names else "The gate was deleted, or no longer matches the selector"
        seconds = deletions.RETURN_SECONDS if name in self._reached else deletions.REINSTALL_SECONDS
        if name in self._absences.overdue(missing, seconds):
            message = f"{what}, and did not come back within {seconds}s."
            return deletions.deleted(*name, message, self._release or self._names.get(name) or "")
        return _absent(*name, f"{what}. Waiting up to {seconds}s for it to come back.")

    async def _standing(self, gate: Gate, checked_since: float | None) -> Observation:
        status, name = attempts.current_status(gate), (gate.namespace, gate.name)
        release = self._release or self._names.get(name)
        if release is not None and isinstance(gate.spec, str):
            # Only an operator that has read the spec can say which release this is.
            if status is None:
                return Observation(reports.report_on(gate))
            if status.reason is Reason.INVALID_SPEC:
                message = f"The gate's spec is invalid, so its release is not known: {status.message}"
                return Observation(GateReport(*name, State.PROGRESSING, Reason.AWAITING_RELEASE, message, release))
        if release is not None and reports.release_of(gate) != release:
            return self._other_release(gate, release)
        self._reached.add(name)
        if status and (why := skew.unreadable_spec(gate)):
            self._refuse_unless_trusted(gate, why)
        if why := skew.unknown_verdict(gate):
            raise ReleaseError(f"{why}. {skew.upgrade_advice()}")
        report = reports.report_on(gate, self._session.flags)
        number = gate.status.attempt.number if gate.status else 0
        self._first_attempt[gate.uid] = number + (status is None or status.reason is Reason.RELEASE_CHANGED)
        if status is None or status.state not in CODES:
            self._lagging_since.pop(gate.uid, None)
            return Observation(report, gate=gate if status else None)
        if not self._trust and (lag := await self._lag(gate, checked_since)):
            self._first_attempt[gate.uid] = number + (not lag.slight)
            return Observation(reports.unjudged(gate, f"No operator has judged this gate since {lag.change}."))
        return Observation(report, CODES[status.state], gate)

    def _refuse_unless_trusted(self, gate: Gate, why: str) -> None:
        """Without the spec, neither a pass nor a failure can be told from that of the release before."""
        if not self._trust:
            raise ReleaseError(
                f"{why}, so it cannot tell whether a verdict is for this release. {skew.upgrade_advice()}. "
                "If the gate's expect changes with every release, --release with --trust-status is safe too"
            )
        if self._warn and gate.uid not in self._warned:
            self._warned.add(gate.uid)
            self._warn(f"{why}. Its status is trusted, as asked")

    async def _lag(self, gate: Gate, checked_since: float | None) -> freshness.UnjudgedChange | None:
        now = time.monotonic()
        checked, when, lag = self._checked.get(gate.uid, (None, now, None))
        if checked is not gate or (lag and now - when >= _RECHECK_SECONDS) or when < (checked_since or when):
            lag = freshness.unjudged_change(gate, await freshness.read_targets(self._session.client, gate))
            self._checked[gate.uid] = gate, now, lag
        if lag is None or not lag.slight:
            self._lagging_since.pop(gate.uid, None)
            return lag
        return lag if now - self._lagging_since.setdefault(gate.uid, now) < _SLIGHT_LAG_SECONDS else None

    def _other_release(self, gate: Gate, release: str) -> Observation:
        def standing(state: str, reason: str, message: str, code: Code | None = None) -> Observation:
            return Observation(GateReport(gate.namespace, gate.name, state, reason, message, release), code)

        status, first = gate.status, self._first_attempt.get(gate.uid)
        present = f"release {reports.release_of(gate)}" if reports.release_of(gate) else "an unnamed release"
        superseded = standing(
            Outcome.SUPERSEDED, "", f"The gate moved on to {present} before there was a verdict.", Code.SUPERSEDED
        )
        # Only an operator's next write puts an unfinished attempt into the history.
        if status and status.attempt.release == release and not status.attempt.outcomes:
            return superseded
        history = status.history if status else gate.salvage.history if gate.salvage else ()
        entries = [each for each in history if each.release == release and each.number >= (first or 0)]
        # When a failed release is replaced and the workload changes before the gate, one more attempt bears its name.
        entries = [each for each in entries if each.reason is not Reason.AWAITING_RELEASE] or entries
        if entries and entries[-1].outcome is not Outcome.SUPERSEDED:
            last = entries[-1]
            if last.outcome not in _RECORDED:
                raise ReleaseError(
                    f"release {release} of gate {gate.name} ended as {last.outcome}, "
                    f"which this command line does not know. {skew.upgrade_advice()}"
                )
            message = reports.gate_message(last.message, gate.namespace, self._session.flags)
            message += f" That was attempt {last.number}: now it is {present}."
            return standing(last.outcome, last.reason, message, _RECORDED[last.outcome])
        if entries or (gate.namespace, gate.name) in self._reached:
            return superseded
        return standing(State.PROGRESSING, Reason.AWAITING_RELEASE, f"The gate is still at {present}.")


def _absent(namespace: str, name: str, message: str) -> Observation:
    return Observation(GateReport(namespace, name, State.PROGRESSING, Reason.NOT_FOUND, message))


def _verdicts(gates: dict[Name, Gate]) -> object:
    return {
        gate.uid: (gate.generation, gate.retry, gate.status and (gate.status.state, gate.status.attempt.number))
        for gate in gates.values()
    }
