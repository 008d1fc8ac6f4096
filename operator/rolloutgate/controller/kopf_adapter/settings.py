"""kopf's settings: write nothing, retry for ever, and use the timeouts of the operator's other watches."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import kopf

from rolloutgate.kube import client as api
from rolloutgate.kube.feed import Feed
from rolloutgate.kube.paging import PAGE_SIZE


class _NoDiffBase(kopf.DiffBaseStorage):
    """Keeps kopf from copying each object to compare it with an annotation that we never write."""

    def build(self, **_: Any) -> kopf.BodyEssence:
        return {}

    def fetch(self, **_: Any) -> None:
        return None

    def store(self, **_: Any) -> None:
        return None


class _EndlessBackoffs:
    """The pauses between tries of a request. If they ran out, a 403 on one kind would end kopf."""

    def __iter__(self) -> Iterator[float]:
        return itertools.chain((0.1, 0.3, 1), itertools.repeat(2))


def kopf_settings(feeds: Iterable[Feed]) -> kopf.OperatorSettings:
    settings = kopf.OperatorSettings()
    settings.scanning.disabled = True
    settings.posting.enabled = False
    settings.process.ultimate_exiting_timeout = None
    # kopf strips its default finalizer from whatever it watches, even one that another operator put there.
    settings.persistence.finalizer = "rolloutgate.io/never-set"
    settings.persistence.diffbase_storage = _NoDiffBase()
    settings.queueing.idle_timeout = 0.1
    settings.networking.error_backoffs = _EndlessBackoffs()
    settings.networking.connect_timeout = api.CONNECT_SECONDS
    settings.networking.request_timeout = api.PAGE_SECONDS
    # Only a list tells a feed what has been deleted, and that it has every object.
    settings.watching.initial_streaming = False
    settings.watching.chunk_size = PAGE_SIZE
    settings.watching.server_timeout = api.WATCH_SECONDS
    settings.watching.inactivity_timeout = api.SILENCE_SECONDS
    settings.watching.reconnect_backoff = 0.1
    for feed in feeds:
        if selector := feed.query.get("labelSelector"):
            settings.watching.label_selectors[feed.resource.kind.group, feed.resource.plural] = selector
    return settings
