"""Makes every feed list again when resourceVersions go backwards, as they do when etcd is restored from a backup.

One kind that shows it is enough. The versions of another may have caught up again before its own feed could notice.
"""

from datetime import UTC, datetime, timedelta
from functools import partial

from rolloutgate.api.kinds import BUILT_IN, GATE, Kind
from rolloutgate.kube.feed import Feed

# The new lists find the same restore again, and must not set off further ones.
_BETWEEN_RELISTS = timedelta(minutes=1)


class RestoreHandler:
    """The feeds of one cluster, which all list again when one of them, or a live read, shows a restore of etcd."""

    def __init__(self) -> None:
        self._feeds: list[Feed] = []
        self._relisted_at: datetime | None = None

    def add_feed(self, feed: Feed) -> None:
        self._feeds.append(feed)
        feed.on_restore = partial(self._relist_all, feed.resource.kind)

    def remove_feed(self, feed: Feed) -> None:
        self._feeds.remove(feed)

    def read_went_backwards(self, kind: Kind) -> None:
        """Call it when a live read gave an older copy of an object than was known before the read began."""
        for feed in list(self._feeds):
            if feed.resource.kind == kind:
                feed.invalidate()
        self._relist_all(kind)

    def _relist_all(self, seen_in: Kind) -> None:
        # Any other kind may come from an aggregated API server, whose versions say nothing about etcd.
        if seen_in not in BUILT_IN and seen_in != GATE:
            return
        now = datetime.now(UTC)
        if self._relisted_at is None or now > self._relisted_at + _BETWEEN_RELISTS:
            self._relisted_at = now
            for feed in list(self._feeds):
                feed.invalidate()
