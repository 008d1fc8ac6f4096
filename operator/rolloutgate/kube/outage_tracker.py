"""Records when the API server was away. What follows from that for a gate is decided in `judge.outage`."""

import logging
from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta

from rolloutgate.judge import outage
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
        self._from_slow_read = outage.NONE
        self._inherited = outage.NONE

    def affecting(self, feeds: Iterable[Feed]) -> Outage:
        """The latest outage that may have left the objects of any of these feeds out of date."""
        return outage.latest([self._from_slow_read, self._inherited, *(feed.last_outage for feed in feeds)])

    def of_whole_server(self) -> Outage:
        """The latest outage that broke every permanent feed, or that was inherited."""
        return outage.latest([self._inherited, outage.shared([feed.last_outage for feed in self._permanent_feeds])])

    def inherit(self, earlier: Outage) -> None:
        """Takes over an outage that another process has seen, unless this one watched undisturbed through it."""
        if earlier.ended < self._started_at or self.of_whole_server() != outage.NONE:
            self._inherited = outage.latest([self._inherited, earlier])

    def read_took(self, seconds: float) -> None:
        """A server that hangs for a while breaks no watch, so only a slow live read shows that it was away."""
        if seconds < _SLOW_READ_SECONDS:
            return
        now = datetime.now(UTC)
        if now > self._from_slow_read.ended + _BETWEEN_SLOW_READS:
            logger.warning("The API server took %.0f s over a read. Treating that as an outage", seconds)
            self._from_slow_read = self._from_slow_read.then(now, seconds)
