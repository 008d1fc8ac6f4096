"""Waiting for an operator's verdicts, and believing only those that are current."""

import time
from collections.abc import Mapping, Sequence, Set

from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Outcome, Reason, State
from rolloutgate.api.status import Status
from rolloutgate.judge.clocks import attempts
from rolloutgate.kube.errors import ApiError
from rolloutgate.kube.sink import Name
from rolloutgate.releases import freshness, reports, skew
from rolloutgate.releases.adoption import live
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.gate_checks import spec_was_refused
from rolloutgate.releases.gate_watch import GateWatch, ReadFailure
from rolloutgate.releases.reports import GateReport
from rolloutgate.releases.session import Session
from rolloutgate.releases.wait import deletions
from rolloutgate.releases.wait.observation import CODES, Observation, overall_code
from rolloutgate.releases.wait.unadopted import UnadoptedReleases
from rolloutgate.releases.warn import Warn, log_warning

_RECHECK_SECONDS = 1
# An operator records a scaling within about a second. If none has by then, the verdict is taken as it is.
_SLIGHT_CHANGE_SECONDS = 2
_RECORDED = {Outcome.PASSED: Code.PASSED, Outcome.FAILED: Code.FAILED}


class GateSource:
    """Gives an operator's verdicts on gates, once it has checked that they are about the live targets."""

    due: float | None = None

    def __init__(
        self,
        session: Session,
        watch: GateWatch,
        names: Mapping[Name, str | None],
        release: str | None,
        *,
        trust: bool,
        warn: Warn = log_warning,
    ) -> None:
        """Each of `names` may have a release of its own. `release` overrides them all."""
        self._session, self._watch, self._names = session, watch, names
        self._release, self._trust, self._warn = release, trust, warn
        # By UID: the lowest attempt number in `status.history` that counts. An earlier one may have had the same
        # release name.
        self._first_attempt: dict[str, int] = {}
        # By UID: the gate that was last compared with its live targets, when, and what had changed.
        self._last_check: dict[str, tuple[Gate, float, freshness.UnjudgedChange | None]] = {}
        self._slight_change_since: dict[str, float] = {}
        # Each gate that has been seen, with the code of its last verdict.
        self._last_code: dict[Name, Code | None] = {}
        self._absences = deletions.AbsenceTimer()
        # The gates that have had the awaited release. By name, so one that is deleted and created again still counts.
        self._seen_at_release: set[Name] = set()
        self._warned: set[str] = set()
        # Made anew for each round over the gates.
        self._members = live.LiveMembers(session.client)
        self._unadopted = None if names or trust else UnadoptedReleases(session.namespace, watch.query)

    async def look(self) -> Sequence[Observation] | ReadFailure | None:
        gates = self._watch.gates()
        if not isinstance(gates, dict):
            return gates
        if not gates and not self._names and not self._last_code:
            return [_absent(self._session.namespace, "", "No gate matches the selector yet.")]
        began = time.monotonic()
        try:
            observations = await self._observe_all(gates, checked_since=None)
            if overall_code(observations) is Code.PASSED and self._unadopted:
                for name in await self._unadopted.names(gates, self._members):
                    observations.append(_absent(self._session.namespace, name, "Its workloads have yet to be adopted."))
            if overall_code(observations) is Code.PASSED:
                # Read every gate's targets again: one may have passed long before the last, and changed since.
                observations = await self._observe_all(gates, checked_since=began)
        except ApiError as error:
            if error.code != 403:
                raise
            remedy = "Grant get and list on the gate's targets, or pass --trust-status"
            if any(gate.adoption for gate in gates.values()):
                remedy = "Grant get and list on gates and on each kind of workload, since a release may add one"
            return ReadFailure(f"cannot tell whether the verdict is for this release: {error}. {remedy}", refused=True)
        # Drop the answer if a gate changed during the reads. That change makes the wait ask again.
        latest = self._watch.gates()
        return observations if isinstance(latest, dict) and _verdicts(latest) == _verdicts(gates) else None

    async def _observe_all(self, gates: dict[Name, Gate], checked_since: float | None) -> list[Observation]:
        self._members = live.LiveMembers(self._session.client)
        missing = self._last_code.keys() - gates.keys()
        gone = self._absences.overdue(missing, deletions.RETURN_SECONDS)
        observations = []
        for name in self._names or sorted({*gates, *self._last_code}):
            if name in gates:
                self._last_code.setdefault(name)
                observations.append(await self._observe(gates[name], checked_since))
                self._last_code[name] = observations[-1].code
            elif name in gone and gates and not self._names and not self._was_awaited(name):
                # The gate of an earlier release has been pruned. The rest decide.
                del self._last_code[name]
            else:
                observations.append(self._missing(name, missing))
        return observations

    def _was_awaited(self, name: Name) -> bool:
        return name in self._seen_at_release and self._last_code[name] is not Code.PASSED

    def _missing(self, name: Name, missing: Set[Name]) -> Observation:
        if name not in self._last_code:
            return _absent(*name, f"There is no such gate in namespace {name[0]} yet.")
        what = "The gate was deleted" if self._names else "The gate was deleted, or no longer matches the selector"
        seconds = deletions.RETURN_SECONDS if name in self._seen_at_release else deletions.REINSTALL_SECONDS
        if name in self._absences.overdue(missing, seconds):
            message = f"{what}, and did not come back within {seconds}s."
            return deletions.deleted(*name, message, self._release or self._names.get(name) or "")
        return _absent(*name, f"{what}. Waiting up to {seconds}s for it to come back.")

    async def _observe(self, gate: Gate, checked_since: float | None) -> Observation:
        status, name = attempts.current_status(gate), (gate.namespace, gate.name)
        release = self._release or self._names.get(name)
        if release is not None and isinstance(gate.spec, str):
            # Only an operator that has read the spec can say which release this is.
            if status is None:
                return Observation(reports.report_on(gate))
            if spec_was_refused(status):
                message = f"The gate's spec is invalid, so its release is not known: {status.message}"
                return Observation(GateReport(*name, State.PROGRESSING, Reason.AWAITING_RELEASE, message, release))
        if release is not None and reports.release_of(gate) != release:
            if gate.adoption and gate.uid not in self._first_attempt:
                self._first_attempt[gate.uid] = await self._first_that_counts(gate)
            return self._other_release(gate, release)
        self._seen_at_release.add(name)
        if status and (why := skew.unreadable_spec(gate)):
            self._refuse_unless_trusted(gate, why)
        if why := skew.unknown_verdict(gate):
            raise ReleaseError(f"{why}. {skew.upgrade_advice()}")
        report = reports.report_on(gate, self._session.flags)
        number = gate.status.attempt.number if gate.status else 0
        self._first_attempt[gate.uid] = number + (status is None or status.reason is Reason.RELEASE_CHANGED)
        if (code := _code_of(status)) is None:
            self._slight_change_since.pop(gate.uid, None)
            return Observation(report, gate=gate if status else None)
        if not self._trust and (unjudged := await self._unjudged_change(gate, checked_since)):
            self._first_attempt[gate.uid] = number + (not unjudged.slight)
            return Observation(reports.unjudged(gate, f"No operator has judged this gate since {unjudged.change}."))
        return Observation(report, code, gate)

    async def _first_that_counts(self, gate: Gate) -> int:
        """An adopted gate takes seconds to follow its workloads, which may have returned to a name in its history."""
        status = gate.status
        if status is None:
            return 0
        applying = status.attempt.ended and not status.any_rolled_back
        if applying or (not self._trust and await self._unjudged_change(gate, None)):
            return status.attempt.number + 1
        return 0

    def _refuse_unless_trusted(self, gate: Gate, why: str) -> None:
        """Without the spec, neither a pass nor a failure can be told from that of the release before."""
        if not self._trust:
            raise ReleaseError(
                f"{why}, so it cannot tell whether a verdict is for this release. {skew.upgrade_advice()}. "
                "If the gate's expect changes with every release, --release with --trust-status is safe too"
            )
        if gate.uid not in self._warned:
            self._warned.add(gate.uid)
            self._warn(f"{why}. Its status is trusted, as asked")

    async def _unjudged_change(self, gate: Gate, checked_since: float | None) -> freshness.UnjudgedChange | None:
        now = time.monotonic()
        checked, when, unjudged = self._last_check.get(gate.uid, (None, now, None))
        if checked is not gate or (unjudged and now - when >= _RECHECK_SECONDS) or when < (checked_since or when):
            unjudged = await freshness.read_unjudged_change(self._session.client, gate, self._members)
            self._last_check[gate.uid] = gate, now, unjudged
        if unjudged is None or not unjudged.slight:
            self._slight_change_since.pop(gate.uid, None)
            return unjudged
        return unjudged if now - self._slight_change_since.setdefault(gate.uid, now) < _SLIGHT_CHANGE_SECONDS else None

    def _other_release(self, gate: Gate, release: str) -> Observation:
        def observation(state: str, reason: str, message: str, code: Code | None = None) -> Observation:
            return Observation(GateReport(gate.namespace, gate.name, state, reason, message, release), code)

        status, first = gate.status, self._first_attempt.get(gate.uid)
        present = f"release {reports.release_of(gate)}" if reports.release_of(gate) else "an unnamed release"
        superseded = observation(
            Outcome.SUPERSEDED, "", f"The gate moved on to {present} before there was a verdict.", Code.SUPERSEDED
        )
        # Only an operator's next write puts an unfinished attempt into the history.
        if status and status.attempt.release == release and not status.attempt.outcomes:
            return superseded
        entries = [each for each in gate.kept.history if each.release == release and each.number >= (first or 0)]
        # If the next release changes the workload before the gate, one more attempt carries this release's name.
        # It is AwaitingRelease, and must not hide the real outcome.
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
            return observation(last.outcome, last.reason, message, _RECORDED[last.outcome])
        if entries or (gate.namespace, gate.name) in self._seen_at_release:
            return superseded
        return observation(State.PROGRESSING, Reason.AWAITING_RELEASE, f"The gate is still at {present}.")


def _code_of(status: Status | None) -> Code | None:
    if status and status.reason is Reason.RELEASE_CHANGED and status.any_rolled_back:
        return Code.SUPERSEDED  # It was taken back without having failed, and will get no further verdict.
    return CODES.get(status.state) if status else None


def _absent(namespace: str, name: str, message: str) -> Observation:
    return Observation(GateReport(namespace, name, State.PROGRESSING, Reason.NOT_FOUND, message))


def _verdicts(gates: dict[Name, Gate]) -> object:
    return {
        gate.uid: (gate.generation, gate.retry, gate.status and (gate.status.state, gate.status.attempt.number))
        for gate in gates.values()
    }
