"""Warns of the Services in the files that will have no pod behind them."""

import asyncio
from collections.abc import Sequence

from rolloutgate.api import fields, kinds
from rolloutgate.kube.client import Client, path_of
from rolloutgate.kube.errors import ClusterError
from rolloutgate.releases.targets.service_selectors import UnmatchedService
from rolloutgate.releases.warn import Warn

_TIMEOUT_SECONDS = 5
_READS_AT_ONCE = 16
_NOT_ENDED = "status.phase!=Succeeded,status.phase!=Failed"


async def warn_of(client: Client, services: Sequence[UnmatchedService], namespace: str, warn: Warn) -> None:
    """Pods that another release has put in the cluster count too. Each warning says where it has looked."""
    slots, deadline = asyncio.Semaphore(_READS_AT_ONCE), asyncio.get_running_loop().time() + _TIMEOUT_SECONDS

    async def warning(each: UnmatchedService) -> str | None:
        where = each.service.namespace or namespace
        query = {"labelSelector": each.label_selector, "fieldSelector": _NOT_ENDED, "limit": "1"}
        try:
            async with asyncio.timeout_at(deadline), slots:
                page = await client.get(path_of(kinds.BUILT_IN[kinds.POD], where), query)
        except (ClusterError, TimeoutError):
            return each.warning(" (the cluster's pods could not be listed)")
        if page.get("items") or fields.mapping(page, "metadata").get("continue"):
            return None
        return each.warning(f" and no pod in namespace {where}")

    for words in filter(None, await asyncio.gather(*map(warning, services))):
        warn(words)
