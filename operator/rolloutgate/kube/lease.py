"""Leader election on a Lease.

The electors of `kubernetes` keep leading when cut off, and kopf's peering takes about a minute to fail over. Here only
the monotonic clock is trusted: a leader stops by itself well before anyone else may start.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from rolloutgate.api import fields
from rolloutgate.api.kinds import BUILT_IN, LEASE
from rolloutgate.judge import outage
from rolloutgate.kube import outage_annotation
from rolloutgate.kube.client import Client, path_of
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.kube.outage_tracker import OutageTracker

# A standby takes over once it has seen the Lease unchanged for this long.
LEASE_SECONDS = 15
# A leader writes nothing once its last renewal is this old.
RENEW_DEADLINE_SECONDS = 10
_RENEW_SECONDS = 2
_RETRY_SECONDS = 0.8
_TIMEOUT_SECONDS = 4

logger = logging.getLogger(__name__)


class Elector:
    """One replica's part in the election, as in client-go's leaderelection: it acquires, renews and releases."""

    def __init__(
        self,
        client: Client,
        namespace: str,
        name: str,
        identity: str,
        elected: Callable[[], None],
        outages: OutageTracker | None = None,
    ) -> None:
        """`elected` is called each time that this replica begins to lead.

        The last of `outages` is kept on the Lease, so that a leader which starts after it still allows for it.
        """
        self._outages = outages
        self._client, self._namespace, self._name = client, namespace, name
        self._identity, self._elected = identity, elected
        self._leads_until = 0.0
        # The Lease as last read or written, and the monotonic time at which a read last showed a change.
        self._lease: dict[str, Any] | None = None
        self._observed_at = 0.0
        # Whether the last try to read or write the Lease worked. If not, this replica could not take over.
        self.healthy = False

    @property
    def leading(self) -> bool:
        return time.monotonic() < self._leads_until

    async def run(self) -> None:
        """Acquires or renews the Lease until it is cancelled. A replica that loses it becomes a standby."""
        was_leading, warned = False, False
        while True:
            pause = 0.0
            try:
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    await self._try_acquire_or_renew()
                self.healthy, warned = True, False
            except (ClusterError, TimeoutError) as error:
                if self._outages and isinstance(error, TimeoutError):
                    self._outages.lease_timed_out()
                if not warned:
                    logger.warning("Cannot use Lease %s/%s: %s", self._namespace, self._name, str(error) or "timed out")
                self.healthy, warned = False, True
                pause = error.retry_after if isinstance(error, ClusterError) else 0
            if was_leading and not self.leading:
                logger.warning("No longer leading")
            was_leading = self.leading
            await asyncio.sleep(max(pause, _RENEW_SECONDS if was_leading and self.healthy else _RETRY_SECONDS))

    async def release(self) -> None:
        """Lets a standby take over at once. Call it once `run` has been cancelled and no write is under way."""
        self._leads_until = 0
        with suppress(ClusterError, TimeoutError):
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                # A renewal that was cancelled on its way may still land, between the read and the write.
                for _ in range(2):
                    await self._read()
                    if self._holder() != self._identity:
                        return
                    with suppress(ApiError):
                        await self._write({"holderIdentity": ""})
                        logger.info("Released Lease %s/%s", self._namespace, self._name)
                        return

    async def _try_acquire_or_renew(self) -> None:
        if not self.leading or self._lease is None:
            await self._read()
        holder, spec = self._holder(), fields.mapping(self._lease or {}, "spec")
        duration = fields.count(spec, "leaseDurationSeconds", LEASE_SECONDS)
        if holder not in ("", self._identity):
            self._leads_until = 0
            if time.monotonic() - self._observed_at < duration:
                return
        sent, now = time.monotonic(), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        claim = {"holderIdentity": self._identity, "leaseDurationSeconds": LEASE_SECONDS, "renewTime": now}
        if holder != self._identity:
            claim |= {"acquireTime": now, "leaseTransitions": fields.count(spec, "leaseTransitions") + 1}
        try:
            await self._write(claim)
        except ApiError as error:
            if error.code not in (404, 409):
                raise
            # Someone else has created, changed or deleted the Lease since it was read.
            await self._read()
            if self._holder() != self._identity:
                self._leads_until = 0
            return
        acquired = not self.leading
        self._leads_until = sent + RENEW_DEADLINE_SECONDS
        if acquired:
            logger.info("Leading, as %s in Lease %s/%s", self._identity, self._namespace, self._name)
            self._elected()

    def _holder(self) -> str:
        return fields.text(fields.mapping(self._lease or {}, "spec"), "holderIdentity")

    async def _read(self) -> None:
        lease = await self._client.find(BUILT_IN[LEASE], self._namespace, self._name, patient=False)
        if lease != self._lease:
            self._lease, self._observed_at = lease, time.monotonic()
            if self._outages:
                text = fields.text(fields.mapping(lease or {}, "metadata", "annotations"), outage_annotation.KEY)
                self._outages.inherit(outage_annotation.from_text(text, datetime.now(UTC)))

    async def _write(self, changes: dict[str, Any]) -> None:
        """The resourceVersion in the body makes this a compare-and-swap."""
        lease = self._lease or {"apiVersion": LEASE.api_version, "kind": LEASE.name, "metadata": {"name": self._name}}
        body = {**lease, "spec": {**fields.mapping(lease, "spec"), **changes}}
        if self._outages and (last := self._outages.of_whole_server()) != outage.NONE:
            meta = fields.mapping(lease, "metadata")
            annotations = {
                **fields.mapping(meta, "annotations"),
                outage_annotation.KEY: outage_annotation.to_text(last),
            }
            body["metadata"] = {**meta, "annotations": annotations}
        method, name = ("PUT", self._name) if self._lease else ("POST", "")
        self._lease = await self._client.write(method, path_of(BUILT_IN[LEASE], self._namespace, name), body)
