"""The body of a watch's response, on its way to kopf."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec
from aiohttp import StreamReader

from rolloutgate.kube import undecodable
from rolloutgate.kube.decoding import read_event
from rolloutgate.kube.errors import ClusterError
from rolloutgate.kube.feed import Feed

# The only way to make kopf list one kind again.
_EXPIRED = b'{"type":"ERROR","object":{"code":410}}\n'
# kopf can decode anything that is nested less deeply.
_SAFE_LEVELS = 500


class WatchStream:
    """Tells the feed of bookmarks and errors, which no handler sees, and gives kopf only what it can decode."""

    def __init__(self, content: StreamReader, feed: Feed) -> None:
        self._content, self._feed = content, feed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._content, name)

    async def iter_chunked(self, size: int) -> AsyncIterator[bytes]:
        """kopf reads the watch through this. Once the feed needs a new list, kopf is told that the watch expired."""
        rest = b""
        while not self._feed.needs_list:
            try:
                async with self._feed.until_invalidated():
                    chunk = await self._content.read(size)
                if not chunk:
                    return
                *lines, rest = (rest + chunk).split(b"\n")
                for line in filter(None, lines):
                    yield self._pass_on(line)
            except ClusterError as error:
                if not self._feed.needs_list:
                    self._feed.fail(error)
                    self._feed.invalidate()
        yield _EXPIRED

    def _pass_on(self, line: bytes) -> bytes:
        """Returns the line for kopf, which takes the event to a handler."""
        change, body = read_event(line)
        if change == "BOOKMARK":
            self._feed.take_event(change, body)
        elif change == "ERROR":
            self._feed.invalidate()
        if line.count(b"{") + line.count(b"[") < _SAFE_LEVELS and not undecodable.why_unreadable(body):
            return line + b"\n"
        undecodable.cut_field_sets(body)
        return msgspec.json.encode({"type": change, "object": body}) + b"\n"
