"""Warns of the Services in the files that will have no pod behind them."""

import asyncio
from collections.abc import Sequence

from rolloutgate.api import fields, kinds
from rolloutgate.kube.client import Client, path_of
from rolloutgate.kube.errors import ClusterError
from rolloutgate.releases.targets.service_selectors import UnmatchedService
from rolloutgate.releases.warn import Warn

_PATIENCE_SECONDS = 5
_READS_AT_ONCE = 16
_NOT_ENDED = "status.phase!=Succeeded,status.phase!=Failed"


async def warn_of(client: Client, services: Sequence[UnmatchedService], namespace: str, warn: Warn) -> None:
    """Pods that another release has put in the cluster count too. Each warning says where it has looked."""
    turns, deadline = asyncio.Semaphore(_READS_AT_ONCE), asyncio.get_running_loop().time() + _PATIENCE_SECONDS

    async def warning(each: UnmatchedService) -> str | None:
        place = each.service.namespace or namespace
        query = {"labelSelector": each.label_selector, "fieldSelector": _NOT_ENDED, "limit": "1"}
        try:
            async with asyncio.timeout_at(deadline), turns:
                page = await client.get(path_of(kinds.BUILT_IN[kinds.POD], place), query)
        except (ClusterError, TimeoutError):
            return each.warning(" (the cluster's pods could not be listed)")
        if page.get("items") or fields.mapping(page, "metadata").get("continue"):
            return None
        return each.warning(f" and no pod in namespace {place}")

    for words in filter(None, await asyncio.gather(*map(warning, services))):
        warn(words)
