"""Records when the API server was away. What follows from that for a gate is decided in `judge.outage`."""

import logging
from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta

from rolloutgate.api.fields import LONG_AGO
from rolloutgate.api.kinds import BUILT_IN, Kind
from rolloutgate.judge import outage
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.outage import Outage
from rolloutgate.kube.feed import Feed

# A live read that takes this long counts as an outage.
_SLOW_READ_SECONDS = 4
# It counts only this often, or a server that is always slow would always have just had one.
_BETWEEN_SLOW_READS = timedelta(minutes=5)

logger = logging.getLogger(__name__)


class OutageTracker:
    """The latest outage of the API server, as shown by broken watches, by slow reads or by another replica."""

    def __init__(self, permanent_feeds: Collection[Feed]) -> None:
        """The caller may go on adding to `permanent_feeds`."""
        self._permanent_feeds = permanent_feeds
        self._started_at = datetime.now(UTC)
        # By kind and namespace, either of which may be None for all.
        self._from_slow_reads: dict[tuple[Kind | None, str | None], Outage] = {}
        self._last_slow_read: tuple[Kind, datetime] | None = None
        self._lease_timed_out_at = LONG_AGO
        self._inherited = outage.NONE

    def affecting(self, feeds: Iterable[Feed], scopes: Iterable[Scope] = ()) -> Outage:
        """The latest outage that may have left the objects of any of these feeds or scopes out of date."""
        slow = self._from_slow_reads
        keys = [(None, None), *(key for scope in scopes for key in (scope, (scope.kind, None)))] if slow else ()
        from_reads = (slow[key] for key in keys if key in slow)
        return outage.latest([self._inherited, *from_reads, *(feed.last_outage for feed in feeds)])

    def of_whole_server(self) -> Outage:
        """The latest outage that broke every permanent feed, or that was inherited."""
        return outage.latest([self._inherited, outage.shared([feed.last_outage for feed in self._permanent_feeds])])

    def inherit(self, earlier: Outage) -> None:
        """Takes over an outage that another process has seen, unless this one watched undisturbed through it."""
        if earlier.ended < self._started_at or self.of_whole_server() != outage.NONE:
            self._inherited = outage.latest([self._inherited, earlier])

    def lease_timed_out(self) -> None:
        """This alone is no outage. It shows that a read which is slow at the same time is not so for its kind."""
        self._lease_timed_out_at = datetime.now(UTC)

    def read_took(self, seconds: float, kind: Kind | None = None, namespace: str | None = None) -> None:
        """A server that hangs for a while breaks no watch, so only a slow live read shows that it was away.

        One kind can be slow by itself, as behind a conversion webhook, so the outage is of that kind alone. If reads of
        two built-in kinds are slow at the same time, or the Lease is too, it is of the whole server.
        """
        if seconds < _SLOW_READ_SECONDS:
            return
        now = datetime.now(UTC)
        began = now - timedelta(seconds=seconds)
        if self._lease_timed_out_at > began:
            kind = namespace = None
        elif kind in BUILT_IN and namespace is None:
            last, self._last_slow_read = self._last_slow_read, (kind, now)
            if last and last[0] != kind and last[1] > began:
                kind = None
        earlier = self._from_slow_reads.get((kind, namespace), outage.NONE)
        if now > earlier.ended + _BETWEEN_SLOW_READS:
            whose = f" for gates on {kind.name}" + (f" in {namespace}" if namespace else "") if kind else ""
            logger.warning("The API server took %.0f s over a read. Treating that as an outage%s", seconds, whose)
            self._from_slow_reads[kind, namespace] = earlier.then(now, seconds)
