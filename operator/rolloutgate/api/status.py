"""A gate's status: the verdict, and every clock and memory that must survive a restart of the operator."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from rolloutgate.api.kinds import Key, Kind
from rolloutgate.api.reasons import Outcome, Reason, State

Time = Annotated[datetime, Meta(tz=True)]


def whole_seconds(start: datetime, end: datetime) -> int:
    """Never negative, though two replicas' clocks may differ."""
    return max(round((end - start).total_seconds()), 0)


class _Part(Struct, frozen=True, rename="camel", omit_defaults=True, gc=False):
    """A part of the status: camelCase in JSON, with defaults left out."""


class Condition(_Part, frozen=True):
    """One of the gate's own `status.conditions`."""

    type: str
    status: str
    reason: str
    message: str
    observed_generation: int
    last_transition_time: Time


class Attempt(_Part, frozen=True):
    """`status.attempt`: one try at judging one release, with its progress clock."""

    number: int
    start_time: Time
    last_progress_time: Time
    release: str = ""
    retry: str = ""
    completion_time: Time | None = None
    # The verdicts that this attempt has reached, each once, the latest last.
    outcomes: tuple[Outcome, ...] = ()
    # The most targets that have passed at once. One more is progress.
    most_passed: int = 0
    # The progress clock: when it stopped, and how long it had already been stopped since the last progress.
    stopped_since: Time | None = None
    stopped_millis: int = 0
    # By name, the fingerprints of selected pods that are gone and may return under that name, as a StatefulSet's do.
    absent_pods: dict[str, str] = {}
    # Only in an adopted gate: it judges workloads that were there before the gate, and no deployment.
    already_running: bool = False
    # It gets no further verdict: an adopted gate's workloads have changed, or a release was rolled back before one.
    ended: bool = False
    # From `spec.source`.
    commit: str = ""


class Marks(_Part, frozen=True):
    """The best that a target has done in this attempt. Beating one is progress."""

    updated: int = 0
    stable: int = 0
    old: int = 0
    # New pods that a kubelet has taken up. None in a status that 0.1 wrote.
    placed: int | None = None


class Result(_Part, frozen=True):
    """What a finished Job was, kept for when it has been cleaned up."""

    # A hash of the target entry and the release that it was judged for.
    judged_for: str
    containers: dict[str, str] = {}
    init_containers: dict[str, str] = {}
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    pod_labels: dict[str, str] = {}
    pod_annotations: dict[str, str] = {}
    passed: bool = False
    reason: Reason = Reason.JOB_FAILED


class PreviousPass(_Part, frozen=True):
    """What a workload passed with before its last passed revision. The fields mean what the row's `lastPassed` do."""

    # The attempt whose pass took its place.
    replaced_in: int
    revision: str = ""
    fingerprint: str = ""
    expect: str = ""


class TargetStatus(_Part, frozen=True):
    """One row of `status.targets`: an object's verdict, and its clocks."""

    api_version: str
    kind: str
    state: State
    reason: Reason
    namespace: str = ""
    # Empty in the row that stands for a selector with too few matches.
    name: str = ""
    message: str = ""
    uid: str = ""
    generation: int | None = None
    # A workload's revision hash. For a claim, Service, autoscaler or named pod, a hash of what it was last asked for.
    revision: str = ""
    last_passed_revision: str = ""
    desired: int | None = None
    updated: int | None = None
    available: int | None = None
    # A hash of the pod template, or of the spec. Unlike `revision`, it is known before any controller has acted.
    fingerprint: str = ""
    partition: int = 0
    # Set only if the object changed after the attempt began.
    start_time: Time | None = None
    # The cause whose grace period is running, and since when.
    cause: Reason | None = None
    cause_since: Time | None = None
    # After a pass: since when too few pods have been available, and since when none. Before a pass, `empty_since` is
    # when a failing workload was scaled to zero.
    short_since: Time | None = None
    empty_since: Time | None = None
    marks: Marks | None = None
    result: Result | None = None
    # Of a Job that is still running: how its pods last failed. They may be deleted before it fails.
    last_failure: str = ""
    # As they were when the whole gate last passed: a workload's `fingerprint` without any restart, or a hash of a Job's
    # UID; and a hash of the workload's `expect`.
    last_passed_fingerprint: str = ""
    last_passed_expect: str = ""
    previous_pass: PreviousPass | None = None
    # The template that it had at that pass, if that did not prove itself: it had no pods, or only canaries.
    unproven_fingerprint: str = ""
    # The template with which it last met its `expect`, and a hash of that `expect` with the release's name and commit.
    release_fingerprint: str = ""
    release_hash: str = ""
    # It has returned to a revision that passed, while the gate still describes a later release.
    rolled_back: bool = False

    @property
    def key(self) -> Key:
        return Key(Kind(self.api_version, self.kind), self.namespace, self.name)


class RecentSample(_Part, frozen=True):
    """One of a check's last samples."""

    time: Time
    good: bool
    value: str = ""


class CheckStatus(_Part, frozen=True):
    """One row of `status.checks`: a check's samples in this attempt."""

    name: str
    state: State
    reason: Reason
    # Good samples in a row, and bad ones in all.
    good: int
    bad: int
    message: str = ""
    # What a good sample is, such as `at most 0.01`.
    bound: str = ""
    # Text, since JSON has no number for +Inf.
    last_value: str = ""
    last_sample_time: Time | None = None
    # Oldest first.
    recent: tuple[RecentSample, ...] = ()
    # As it was last sent. Empty if it is too long to store.
    query: str = ""
    # When sampling began, and how often it has had to start again.
    start_time: Time | None = None
    restarts: int = 0
    # A hash of the targets' revisions.
    revisions: str = ""
    # The most of its pods that have been ready at once, and when the last of them first was.
    ready_pods: int = 0
    ready_time: Time | None = None
    # With `onNoData: Pass`: how long it has had no data, up to its last try.
    no_data_millis: int = 0
    last_no_data_time: Time | None = None

    @property
    def failed_for_good(self) -> bool:
        """Unlike a missed deadline, no later sample can undo this."""
        return self.reason in (Reason.CHECK_FAILED, Reason.INVALID_SPEC)


class CheckSummary(_Part, frozen=True):
    """Where a check stood when its attempt ended."""

    name: str
    reason: Reason
    good: int
    bad: int
    bound: str = ""
    last_value: str = ""


class Metrics(_Part, frozen=True):
    """`status.metrics`: the figures that `kubectl get` and Prometheus show."""

    targets_ready: int
    targets_total: int
    pods_desired: int
    pods_updated: int
    pods_available: int
    attempts_passed: int
    attempts_failed: int
    last_duration_seconds: int | None = None


class HistoryEntry(_Part, frozen=True):
    """An attempt that has ended, in `status.history`."""

    number: int
    start_time: Time
    completion_time: Time
    outcome: Outcome
    reason: Reason
    message: str
    release: str = ""
    checks: tuple[CheckSummary, ...] = ()
    already_running: bool = False
    # It judged no new release, but a retry, an edit of the gate or a return to what had passed.
    repeat: bool = False
    # It passed only after it had failed.
    had_failed: bool = False


class Aftermath(_Part, frozen=True):
    """What happened to an attempt later on. It is kept apart, since the entry of an earlier attempt never changes."""

    attempt: int
    rolled_back: bool = False
    # Of the last trouble that began in it, once that is over.
    recovery_seconds: int | None = None


class Releases(_Part, frozen=True):
    """`status.releases`: the gate's record since it was made. A release counts once, by its first verdict."""

    passed: int = 0
    failed: int = 0
    # Those of `passed` that were rolled back later.
    reverted: int = 0
    # How often it has been healthy again after turning Failed or Degraded, and how long that took in all.
    recoveries: int = 0
    recovery_seconds: int = 0
    # Until then: when it turned so, and in which attempt.
    trouble_since: Time | None = None
    trouble_attempt: int = 0
    # A release has arrived, and the next verdict counts.
    uncounted: bool = False
    # Of those attempts in the history that have any.
    aftermath: tuple[Aftermath, ...] = ()

    def aftermath_of(self, attempt: int) -> Aftermath:
        return next((each for each in self.aftermath if each.attempt == attempt), Aftermath(attempt))


class ChangedTarget(_Part, frozen=True):
    """A target, as a notification names it."""

    kind: str
    name: str
    state: State
    reason: Reason
    namespace: str = ""


class StateChange(_Part, frozen=True):
    """One entry of `status.notifications`: a change of state that some destinations have yet to be told of."""

    id: str
    time: Time
    # By name.
    destinations: tuple[str, ...]
    attempt: int
    state: State
    reason: Reason
    message: str
    previous_state: State | None = None
    release: str = ""
    # The worst first, and not all of a large gate's.
    targets: tuple[ChangedTarget, ...] = ()
    targets_total: int = 0
    repository: str = ""
    commit: str = ""
    # A workload has no `expect`, so a pass may be that of an earlier commit.
    unproven: bool = False
    # The release was rolled back before it had a verdict. Only its commit is told.
    abandoned: bool = False


class Status(_Part, frozen=True):
    """A gate's `status`."""

    observed_generation: int
    state: State
    reason: Reason
    message: str
    conditions: tuple[Condition, ...]
    attempt: Attempt
    metrics: Metrics
    targets: tuple[TargetStatus, ...] = ()
    # Oldest first.
    history: tuple[HistoryEntry, ...] = ()
    ready_release: str = ""
    # Tells a status that the judge wrote for this gate from one that was edited by hand or restored from a backup.
    checksum: str = ""
    checks: tuple[CheckStatus, ...] = ()
    # The same for `checks`. Empty if there are none.
    checks_checksum: str = ""
    # Every workload that the release changed is back at a revision that passed, and the spec still names the release.
    rolled_back: bool = False
    releases: Releases = Releases()
    # Oldest first. The judge leaves them out, and the operator adds them before it writes.
    notifications: tuple[StateChange, ...] = ()

    @property
    def any_rolled_back(self) -> bool:
        """The release was rolled back, wholly or in part."""
        return self.rolled_back or any(row.rolled_back for row in self.targets)

    @property
    def state_since(self) -> datetime | None:
        return next((each.last_transition_time for each in self.conditions if each.status == "True"), None)
