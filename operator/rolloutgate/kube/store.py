"""The live snapshot: the newest known version of each object, and an index of who subscribes to it.

Lists, watches and live reads all write here, and overtake each other. So a copy replaces another only if its
resourceVersion is not known to be older, and tombstones keep a late copy from bringing back a deleted object.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Set
from datetime import UTC, datetime
from typing import Protocol

from rolloutgate.api import kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import Key, Kind
from rolloutgate.api.versions import Version, highest, is_older, is_ordered, is_same_or_older, version_of
from rolloutgate.judge.abridge import abridge
from rolloutgate.judge.needs import Topic, Unabridged, topics_of
from rolloutgate.judge.objects import event
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.pod import Pod, observe
from rolloutgate.judge.objects.records import PlainRecord, Record, Unreadable, read_meta
from rolloutgate.judge.objects.snapshot import Availability, Snapshot
from rolloutgate.judge.trim import trim
from rolloutgate.kube import undecodable
from rolloutgate.kube.change_log import ChangeLog
from rolloutgate.kube.recent_versions import RecentVersions
from rolloutgate.kube.sharing import with_shared_labels
from rolloutgate.kube.sink import Name, name_of, uid_of
from rolloutgate.kube.tombstones import ALL_VERSIONS, Tombstones

logger = logging.getLogger(__name__)


class Subscriber(Protocol):
    """Something that is told of changes in a Store, like an informer's event handler."""

    def object_changed(self, record: Record, body: Json | None, *, gone: bool) -> None:
        """`body` is the whole object, if it is at hand."""


class Store(Snapshot):
    """The trimmed objects of every watched kind. It is the sink of a View's feeds."""

    def __init__(self, availability: Callable[[Kind, str], Availability], *, abridged: bool = False) -> None:
        """With `abridged`, a record is stored abridged unless its `Unabridged` topic has a subscriber."""
        super().__init__()
        self._availability, self._abridged = availability, abridged
        # Most topics have one subscriber, and a set of one takes four times the memory of a tuple.
        self._subscribers: dict[Topic, tuple[Subscriber] | set[Subscriber]] = {}
        self._tombstones = Tombstones()
        # The non-numeric versions that a list or a watch has delivered.
        self._from_feed = RecentVersions()
        self._list_counts: Counter[tuple[Kind, str | None]] = Counter()
        self.changes = ChangeLog()
        # The objects that are held as Unreadable.
        self.unreadable: set[Key] = set()

    def availability(self, kind: Kind, namespace: str) -> Availability:
        return self._availability(kind, namespace)

    def subscribe(self, subscriber: Subscriber, topics: Iterable[Topic]) -> None:
        """A topic is one object, the children of an owner, a label with a value, or a kind in a namespace."""
        for topic in topics:
            present = self._subscribers.get(topic)
            if isinstance(present, set):
                present.add(subscriber)
            else:
                self._subscribers[topic] = {*present, subscriber} if present else (subscriber,)

    def unsubscribe(self, subscriber: Subscriber, topics: Iterable[Topic]) -> None:
        for topic in topics:
            present = self._subscribers[topic]
            if isinstance(present, set):
                present.discard(subscriber)
            if not present or present == (subscriber,):
                del self._subscribers[topic]

    def add(self, record: Record) -> None:
        super().add(record)
        self.changes.record(record.meta.key.namespace)
        if isinstance(record, Unreadable):
            self.unreadable.add(record.meta.key)

    def remove(self, key: Key) -> None:
        super().remove(key)
        self.changes.record(key.namespace)
        self.unreadable.discard(key)

    def put(self, kind: Kind, body: Json, *, witnessed: bool = True) -> None:
        """Takes an object from a list or a watch. Unless `witnessed`, subscribers are not told of a new one."""
        self._from_feed.add(uid_of(body), version_of(body))
        self._put(kind, body, witnessed)

    def put_reply(self, kind: Kind, body: Json) -> None:
        """Takes the answer to a live read."""
        if not self._from_feed.has(uid_of(body), version_of(body)) or self._completes(kind, body):
            self._put(kind, body, witnessed=True)

    def list_counter(self, kind: Kind, namespace: str) -> int:
        """Changes with each list of this scope.

        If it changes during a live read, discard the reply: it could bring back an object that the list showed gone.
        """
        return self._list_counts[kind, None] + self._list_counts[kind, namespace]

    def highest_version(self, kind: Kind, namespace: str | None) -> Version:
        return highest(record.meta.version for record in self.all(kind, namespace))

    def forget_contradictions(self, kind: Kind, body: Json, listed_at: Version) -> None:
        if not is_ordered(listed_at):
            # Nothing else can tell whether this item is newer than the reply to a read that is under way.
            self._list_counts[kind, name_of(body)[0]] += 1
        self._tombstones.remove_unless_newer(uid_of(body), listed_at)
        held = self.get(Key(kind, *name_of(body)))
        if held and is_older(version_of(body), held.meta.version) and is_same_or_older(held.meta.version, listed_at):
            self._remove_and_notify(held, held, None)

    def _put(self, kind: Kind, body: Json, witnessed: bool) -> None:
        if kind == kinds.EVENT and body.get("reason") not in event.REASONS:
            return
        before = self.get(Key(kind, *name_of(body)))
        if before and is_same_or_older(version_of(body), before.meta.version) and not self._completes(kind, body):
            return
        record = _trim(kind, body)
        if self._tombstones.is_deleted(record.meta.uid, record.meta.version):
            return
        if isinstance(record, Pod) and (witnessed or before):
            record = observe(record, before if isinstance(before, Pod) else None, datetime.now(UTC))
        elif isinstance(record, PlainRecord) and isinstance(before, PlainRecord):
            record = record.following(before)
        if isinstance(record, Unreadable) and not isinstance(before, Unreadable):
            logger.warning("Cannot read %s %s: %s", kind.name, "/".join(filter(None, name_of(body))), record.why)
        if self._abridged and Unabridged(record.meta.key) not in self._subscribers:
            record = abridge(record)
        record = with_shared_labels(record, before or next(iter(self.children(record.meta.owner)), None))
        self.add(record)
        if witnessed or before:
            for subscriber in self._subscribers_of(record, before):
                subscriber.object_changed(record, body, gone=False)

    def _completes(self, kind: Kind, body: Json) -> bool:
        """Whether this very version is held abridged, and a subscriber wants it whole."""
        key = Key(kind, *name_of(body))
        held = self.get(key) if Unabridged(key) in self._subscribers else None
        return held is not None and held.abridged and held.meta.version == version_of(body)

    def delete(self, kind: Kind, body: Json) -> None:
        held = self.get(Key(kind, *name_of(body)))
        uid, version = uid_of(body), version_of(body)
        self._tombstones.add(uid, ALL_VERSIONS)
        if held and held.meta.uid != uid and not is_older(held.meta.version, version):
            return  # A new object of the same name is held already.
        # A Job with a TTL of 0 may show that it finished only in this last event.
        last = _trim(kind, body) if kind == kinds.JOB else held
        if last:
            self._remove_and_notify(last, held, body if isinstance(last, Job) else None)

    def found_missing(self, record: Record) -> None:
        """Call it when a live read got a 404, with the record that was held when the read began."""
        held = self.get(record.meta.key)
        self._tombstones.add(record.meta.uid, ALL_VERSIONS)
        if held and held.meta.uid == record.meta.uid:
            self._remove_and_notify(held, held, None)

    def prune(self, kind: Kind, namespace: str | None, listed: Set[Name], version: Version | float) -> None:
        self._list_counts[kind, namespace] += 1
        for record in self.all(kind, namespace):
            newer = not isinstance(version, float) and is_older(version, record.meta.version)
            if record.meta.key[1:] not in listed and not newer:
                self._tombstones.add(record.meta.uid, version)
                self._remove_and_notify(record, record, None)
        if version == ALL_VERSIONS:
            self._tombstones.clear()

    def _remove_and_notify(self, last: Record, held: Record | None, body: Json | None) -> None:
        self.remove(last.meta.key)
        for subscriber in self._subscribers_of(last, held):
            subscriber.object_changed(last, body, gone=True)

    def _subscribers_of(self, record: Record, before: Record | None) -> set[Subscriber]:
        """Those of the object as it is, and as it was if its labels or owners have changed."""
        moved = before and (before.meta.labels != record.meta.labels or before.parents != record.parents)
        found: set[Subscriber] = set()
        for each in (record, before) if before and moved else (record,):
            for topic in topics_of(each):
                found.update(self._subscribers.get(topic, ()))
        return found


def _trim(kind: Kind, body: Json) -> Record:
    """The object's record, which is Unreadable if it could not be decoded or trimmed."""
    if why := undecodable.why_unreadable(body):
        return Unreadable(meta=read_meta(kind, body), why=why)
    try:
        return trim(kind, body)
    except Exception:
        # The other objects of its kind stay readable.
        logger.exception("Cannot read %s %s/%s", kind.name, *name_of(body))
        return Unreadable(meta=read_meta(kind, body), why="RolloutGate met a bug while reading it. See its log")
