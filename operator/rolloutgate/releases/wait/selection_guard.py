"""Keeps a wait for selected objects from passing because nothing matches, or because an unfinished one has gone."""

import time
from collections.abc import Sequence

from rolloutgate.api import kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.spec import Spec
from rolloutgate.api.status import Status
from rolloutgate.api.text import clip, object_title
from rolloutgate.judge.matching.targets import kind_of
from rolloutgate.releases.errors import Code
from rolloutgate.releases.reports import GateReport, TargetReport
from rolloutgate.releases.targets.local_gate import namespaces_of
from rolloutgate.releases.wait import deletions
from rolloutgate.releases.wait.observation import Observation

_LEFT = "was deleted, or is no longer selected"


class SelectionGuard:
    """For an in-memory gate with one optional target for each kind.

    As in kubectl, `deploy,sts -l app=x` needs no match of each kind. No gate's spec can ask for one match in all.
    """

    def __init__(self, gate: Gate) -> None:
        assert isinstance(gate.spec, Spec)
        self._namespace, self._spec = gate.namespace, gate.spec
        self._empty_since: float | None = None
        # The objects that had not passed when they were last seen.
        self._unfinished: set[Key] = set()
        self._absences = deletions.AbsenceTimer()

    def objection(self, status: Status) -> Observation | None:
        """What to report in place of `status`, which must then be discarded. None if it stands."""
        if status.reason is Reason.INVALID_SPEC or (status.targets and status.state is State.FAILED):
            return None
        if status.targets:
            self._empty_since = None
        missing = self._unfinished - {row.key for row in status.targets}
        overdue = self._absences.overdue(missing, deletions.RETURN_SECONDS)
        # A pod's replacement usually has another name, and has had its time to appear.
        missing -= {key for key in missing if key in overdue and key.kind == kinds.POD}
        self._unfinished = missing | {
            row.key for row in status.targets if row.name and (row.state is not State.PASSED or self._spec.checks)
        }
        if gone := sorted(key for key in missing if key in overdue):
            message = f"{self._title(gone[0])} {_LEFT}, and did not come back within {deletions.RETURN_SECONDS}s."
            return deletions.deleted(self._namespace, "", message)
        if missing and (status.state is State.PASSED or not status.targets):
            return self._awaiting_return(sorted(missing))
        return None if status.targets else self._nothing_matches()

    def _awaiting_return(self, keys: Sequence[Key]) -> Observation:
        message = f"{self._title(keys[0])} {_LEFT}. Waiting up to {deletions.RETURN_SECONDS}s for it to come back."
        rows = tuple(_absent(key, State.PROGRESSING, f"it {_LEFT}") for key in keys)
        return Observation(GateReport(self._namespace, "", State.PROGRESSING, Reason.NOT_FOUND, message, targets=rows))

    def _nothing_matches(self) -> Observation:
        now, targets = time.monotonic(), self._spec.targets
        if self._empty_since is None:
            self._empty_since = now
        labels = clip(str(targets[0].selector))
        where = f" in namespace {self._namespace}" if namespaces_of(targets, self._namespace) else ""
        what = f"{where} matches {labels}" if labels else f" was found{where}"
        message = f"No {' or '.join(each.kind for each in targets)}{what}."
        if any(kind_of(each) == kinds.JOB for each in targets):
            message += " Hooks and the Jobs of a CronJob are waited for only by name."
        late = now - self._empty_since >= self._spec.progress_deadline_seconds
        state = State.FAILED if late else State.PROGRESSING
        reason = Reason.PROGRESS_DEADLINE_EXCEEDED if late else Reason.NOT_FOUND
        rows = tuple(_absent(Key(kind_of(each), self._namespace, ""), state, f"none{what}") for each in targets)
        report = GateReport(self._namespace, "", state, reason, message, targets=rows)
        return Observation(report, Code.FAILED if late else None)

    def _title(self, key: Key) -> str:
        return object_title(key.kind.name, key.name, key.namespace, relative_to=self._namespace)


def _absent(key: Key, state: State, message: str) -> TargetReport:
    identity = key.kind.api_version, key.kind.name, key.namespace, key.name
    return TargetReport(*identity, state, Reason.NOT_FOUND, message, None, None, None, "", "")
