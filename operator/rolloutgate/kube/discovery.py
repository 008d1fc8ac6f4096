"""Finds where the API server serves a kind that is not built in, and notices when that changes."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

from rolloutgate.api import fields
from rolloutgate.api.kinds import Kind, Resource
from rolloutgate.judge.objects.snapshot import Access, Availability
from rolloutgate.kube.client import Client, api_path
from rolloutgate.kube.errors import ApiError, ClusterError

# Only text of this shape goes into a URL.
_API_VERSION = re.compile(r"(?:[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?/)?[a-z][-a-z0-9]*")
_POLL_SECONDS = 2
# A CRD can be replaced by one with another scope or plural, with no watch to notice it.
_REFRESH_SECONDS = 15
# An API server that is starting may fail, or deny knowing a kind, for a moment. So either answer counts only
# once it has come this many times in a row.
_CONFIRMATIONS = 3


async def served(client: Client, api_version: str) -> list[Resource]:
    """The resources of one API version. Empty if the cluster does not serve it."""
    if not _API_VERSION.fullmatch(api_version):
        return []
    return [
        Resource(
            Kind(api_version, fields.text(each, "kind")),
            fields.text(each, "name"),
            fields.flag(each, "namespaced"),
            tuple(each.get("shortNames") or ()),
        )
        for each in fields.mappings(await _document(client, api_path(api_version)), "resources")
        if "/" not in fields.text(each, "name")
    ]


async def look_up(client: Client, kind: Kind) -> Availability:
    """READABLE with the resource, or NOT_INSTALLED with the kind that was probably meant."""
    resources = await served(client, kind.api_version)
    if exact := next((each for each in resources if each.kind == kind), None):
        return Availability(Access.READABLE, exact)
    word = kind.name.lower()
    meant = next((each.kind for each in resources if word in (each.kind.name.lower(), each.plural)), None)
    if meant is None and kind.group and _API_VERSION.fullmatch(kind.api_version):
        for version in fields.mappings(await _document(client, f"/apis/{kind.group}"), "versions"):
            other = Kind(fields.text(version, "groupVersion"), kind.name)
            if other != kind and any(each.kind == other for each in await served(client, other.api_version)):
                return Availability(Access.NOT_INSTALLED, meant=other)
    return Availability(Access.NOT_INSTALLED, meant=meant)


async def _document(client: Client, path: str) -> fields.Json:
    try:
        return await client.get(path)
    except ApiError as error:
        if error.code != 404:
            raise
        return {}


class Lookup:
    """Keeps one kind's discovery current: it polls until the cluster serves the kind, and less often after that."""

    def __init__(self, client: Client, kind: Kind, changed: Callable[[Kind], None]) -> None:
        """Starts `task`, which the caller must cancel. `changed` is called whenever `answer` has changed."""
        self.answer = Availability(Access.LOADING)
        self._client, self._kind, self._changed = client, kind, changed
        self._refresh_requested = asyncio.Event()
        self.task = asyncio.create_task(self._follow())

    def refresh_soon(self) -> None:
        """Call it when the answer may be out of date, as when the kind's watch has failed."""
        self._refresh_requested.set()

    async def _follow(self) -> None:
        in_a_row = 0
        while True:
            self._refresh_requested.clear()
            try:
                answer = await look_up(self._client, self._kind)
            except ClusterError as error:
                # Once the kind has been found, its feed reports the errors.
                answer = self.answer if self.answer.resource else Availability(Access.FAILING, detail=str(error))
            failed_or_gone = answer.access is Access.FAILING or (self.answer.resource and not answer.resource)
            in_a_row = in_a_row + 1 if failed_or_gone else 0
            if answer != self.answer and (not failed_or_gone or in_a_row >= _CONFIRMATIONS):
                self.answer = answer
                self._changed(self._kind)
            await asyncio.sleep(_POLL_SECONDS)
            if answer.resource:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_REFRESH_SECONDS - _POLL_SECONDS):
                        await self._refresh_requested.wait()
