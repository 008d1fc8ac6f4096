"""A gate and its cluster over time, driven as the operator drives the judge: on each change and at each `wake`.

Every judgement goes through JSON and is checked for what must always hold, so each table test checks that too.
"""

from datetime import timedelta

import msgspec

from rolloutgate.api import kinds
from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.gate import read_gate
from rolloutgate.api.kinds import Kind, Resource
from rolloutgate.judge.gate import judge
from rolloutgate.judge.matching.targets import Policy
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod, observe
from rolloutgate.judge.objects.records import PlainRecord
from rolloutgate.judge.objects.snapshot import Availability, DeletedJob, Evidence, Snapshot
from rolloutgate.judge.trim import trim
from tests.judge.objects import NAMESPACE, T0, merged, target

_MOMENT = timedelta(milliseconds=1)


def record_of(body):
    return trim(Kind(body["apiVersion"], body["kind"]), body)


def gate_body(*targets, **spec):
    meta = {"name": "shop", "namespace": NAMESPACE, "uid": "gate-1", "generation": 1}
    return {"metadata": meta, "spec": {"targets": list(targets) or [target()], **spec}}


def as_json(status):
    return msgspec.json.decode(msgspec.json.encode(status))


class PartialSnapshot(Snapshot):
    """Has kinds that cannot be read, as the live store does."""

    def __init__(self, records=()):
        super().__init__(records)
        self.unavailable = {}

    def availability(self, kind, namespace):
        return self.unavailable.get(kind.name) or super().availability(kind, namespace)


class Scene:
    def __init__(self, objects, *targets, evidence=None, policy=None, access=None, **spec):
        """`objects` were there before the operator looked, so it saw none of them change."""
        records = [record_of(body) for body in objects]
        self.snapshot, self._keys = PartialSnapshot(records), {record.meta.key for record in records}
        self.body = gate_body(*targets, **spec)
        self.evidence, self.policy = evidence or Evidence(), policy or Policy()
        self.now, self.calm_until, self.controllers_back = T0, LONG_AGO, LONG_AGO
        # Each change of verdict, with its time.
        self.timeline = []
        self.access(**access or {})

    @property
    def verdict(self):
        return f"{self.status.state}/{self.status.reason}"

    @property
    def row(self):
        (row,) = self.status.targets
        return row

    @property
    def attempt(self):
        return self.status.attempt.number

    @property
    def outcomes(self):
        return [entry.outcome for entry in self.status.history]

    @property
    def states(self):
        return {verdict.partition("/")[0] for _, verdict in self.timeline}

    def see(self, objects, at=None):
        """The cluster now holds exactly these objects."""
        if at is not None:
            self.until(at)
        records = {record.meta.key: record for record in map(record_of, objects)}
        for key in self._keys - records.keys():
            self.snapshot.remove(key)
        for key, record in records.items():
            before = self.snapshot.get(key)
            if isinstance(record, Pod):
                record = observe(record, before, self.now)
            elif isinstance(record, PlainRecord) and before:
                record = record.following(before)
            self.snapshot.add(record)
        self._keys = set(records)
        return self.judge()

    def glimpse(self, objects):
        """A Job finished and was deleted between two judgements."""
        job = record_of(objects[0])
        assert isinstance(job, Job)
        self.snapshot.remove(job.meta.key)
        self.evidence.departed[job.meta.key] = DeletedJob(job, self.body["metadata"]["generation"])
        return self.judge()

    def edit(self, *targets, **spec):
        self.body["spec"] = merged(self.body["spec"], spec | ({"targets": list(targets)} if targets else {}))
        self.body["metadata"]["generation"] += 1
        return self.judge()

    def retry(self, value):
        self.body["metadata"]["annotations"] = {"rolloutgate.io/retry": value}
        return self.judge()

    def access(self, **by_kind):
        """Each value is an Access or a whole Availability. Kinds that are left out become readable."""
        self.snapshot.unavailable = {
            name: how if isinstance(how, Availability) else Availability(how, _resource(name), "connection refused")
            for name, how in by_kind.items()
        }
        return self.judge()

    def until(self, seconds):
        """Lets time pass. Nothing may change except at a moment that the judge asked to be woken at."""
        end = T0 + timedelta(seconds=seconds)
        assert end >= self.now
        while self.now < end:
            stop = min(self.judgement.wake or end, end)
            early = self._judge(max(stop - _MOMENT, self.now)).status
            assert (early.state, early.reason) == (self.status.state, self.status.reason), "it changed with no wake"
            self.now = stop
            self.judge()
        return self.verdict

    def judge(self):
        self.judgement = self._judge(self.now)
        self.status = status = self.judgement.status
        self.body["status"] = as_json(status)
        assert read_gate(self.body).status == status, "the status does not survive being stored"
        assert [each.type for each in status.conditions if each.status == "True"] == [status.state.condition]
        assert self._judge(self.now).status == status, "judging its own output changed it"
        assert self.judgement.wake is None or self.judgement.wake > self.now
        assert "hunter2" not in str(self.body["status"])
        if not self.timeline or self.timeline[-1][1] != self.verdict:
            self.timeline.append(((self.now - T0).total_seconds(), self.verdict))
        return self.verdict

    def _judge(self, now):
        return judge(
            read_gate(self.body), self.snapshot, now, self.evidence, self.policy, self.calm_until, self.controllers_back
        )


def _resource(name):
    return kinds.spelled(name) or Resource(Kind("example.com/v1", name), f"{name.lower()}s")
