"""Every kind that the API server serves, from one request. It tells all lookups whether their answers still hold."""

import asyncio
import time
from typing import NamedTuple

from rolloutgate.api import fields
from rolloutgate.api.kinds import Kind, Resource
from rolloutgate.kube.client import JSON, Client
from rolloutgate.kube.decoding import decode

# Aggregated discovery, which every supported version of Kubernetes has.
_AGGREGATED = f"{JSON};g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,{JSON}"


class ServedKinds(NamedTuple):
    """What the server said at one moment."""

    # By API group, at all of its versions.
    resources: dict[str, list[Resource]]
    # The API versions whose own server did not answer. None if the answer was not in the aggregated form.
    unknown: set[str] | None

    def agrees(self, kind: Kind, resource: Resource | None, meant: Kind | None) -> bool:
        """Whether the kind is served as `resource`, or else not served, with `meant` as the likely correction."""
        if not kind.group:
            return True  # The core group is not listed, and does not change while the server runs.
        if self.unknown is None or kind.api_version in self.unknown:
            return False
        in_group = self.resources.get(kind.group, [])
        if resource or any(each.kind == kind for each in in_group):
            return resource in in_group
        similar = [each.kind for each in in_group if each.kind.name == kind.name or is_misspelling(kind, each)]
        return meant in similar if meant else not similar


def is_misspelling(kind: Kind, of: Resource) -> bool:
    """Whether the kind is written in the wrong case, or as the resource's plural."""
    return kind.api_version == of.kind.api_version and kind.name.lower() in (of.kind.name.lower(), of.plural)


class ApiIndex:
    """Reads `ServedKinds`. Callers share a request, and an answer that has not changed is not sent again."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._served, self._etag = ServedKinds({}, None), ""
        self._request: asyncio.Task[ServedKinds] | None = None
        self._asked_at = 0.0

    async def read(self, max_age: float = 0) -> ServedKinds:
        """As of `max_age` seconds ago, or later. Raises ClusterError."""
        since = time.monotonic() - max_age
        if self._request and self._asked_at < since:
            await asyncio.wait([self._request])
        if self._request is None or self._asked_at < since:
            self._request, self._asked_at = asyncio.create_task(self._fetch()), time.monotonic()
            # Its callers may all have been cancelled by the time that it fails.
            self._request.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._request)

    async def close(self) -> None:
        if self._request:
            self._request.cancel()
            await asyncio.wait([self._request])

    async def _fetch(self) -> ServedKinds:
        if changed := await self._client.read_if_changed("/apis", _AGGREGATED, self._etag):
            self._served, self._etag = read_served_kinds(decode(changed[0])), changed[1]
        return self._served


def read_served_kinds(document: fields.Json) -> ServedKinds:
    if document.get("kind") != "APIGroupDiscoveryList":
        return ServedKinds({}, None)
    resources: dict[str, list[Resource]] = {}
    unknown = set()
    for group in fields.mappings(document, "items"):
        name = fields.text(fields.mapping(group, "metadata"), "name")
        for version in fields.mappings(group, "versions"):
            api_version = f"{name}/{fields.text(version, 'version')}"
            if version.get("freshness") == "Stale":
                unknown.add(api_version)
            for each in fields.mappings(version, "resources"):
                kind = Kind(api_version, fields.text(fields.mapping(each, "responseKind"), "kind"))
                namespaced, short_names = each.get("scope") == "Namespaced", tuple(each.get("shortNames") or ())
                resource = Resource(kind, fields.text(each, "resource"), namespaced, short_names)
                resources.setdefault(name, []).append(resource)
    return ServedKinds(resources, unknown)
