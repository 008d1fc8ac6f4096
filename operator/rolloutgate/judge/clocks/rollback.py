"""Whether an adopted gate's release was taken back by a tool that left the workloads' version labels as they were.

`rolloutgate undo` and `kubectl rollout undo` restore only the pod template. The old pods then run under the name of a
release that never passed, and must not pass it.
"""

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import Outcome
from rolloutgate.api.spec import Expect, Spec
from rolloutgate.api.status import Status
from rolloutgate.judge.clocks import attempts
from rolloutgate.judge.matching.versions import expect_as_it_is, has_same_version
from rolloutgate.judge.objects.snapshot import Snapshot


def rolled_back_workloads(gate: Gate, snapshot: Snapshot) -> list[Key]:
    """Those that have returned to the template that last passed. None, once any workload names another version."""
    spec, status = gate.spec, gate.status
    if gate.adoption is None or status is None or not isinstance(spec, Spec):
        return []
    if attempts.has_passed(status.attempt) or not (status.rolled_back or attempts.current_status(gate)):
        return []
    back = [
        row.key
        for row in status.targets
        if (record := snapshot.get(row.key))
        and not record.meta.deleted
        and "" != record.fingerprint == row.last_passed_fingerprint != row.fingerprint
    ]
    if not back or status.attempt.release != spec.release or spec.release == _last_passed_release(status):
        return []
    expected = {(target.kind, target.name): target.expect or Expect() for target in spec.targets}
    for row in status.targets:
        record, expect = snapshot.get(row.key), expected.get((row.kind, row.name))
        if record and expect is not None and not has_same_version(expect, expect_as_it_is(record)):
            return []
    return back


def _last_passed_release(status: Status) -> str | None:
    """If that pass has left the history, a name that every entry has is taken for it: the labels never change."""
    passed = [entry.release for entry in status.history if entry.outcome is Outcome.PASSED]
    names = {entry.release for entry in status.history}
    return passed[-1] if passed else names.pop() if len(names) == 1 else None
