"""Reads straight from the API server into the store, for when a watch may be behind."""

import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import aclosing
from functools import partial
from typing import TypeVar

from msgspec import Raw

from rolloutgate.api import kinds
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import BUILT_IN, Key, Kind, Resource
from rolloutgate.api.selectors import Selector
from rolloutgate.api.versions import Version, is_older, version_of
from rolloutgate.judge.confirmation import LiveReads
from rolloutgate.judge.needs import Scope
from rolloutgate.judge.objects.job import Job
from rolloutgate.judge.objects.workload import Workload
from rolloutgate.kube import parallel
from rolloutgate.kube.client import METADATA_LIST, Query, path_of
from rolloutgate.kube.decoding import decode, name_and_version
from rolloutgate.kube.errors import ApiError, UnreachableError
from rolloutgate.kube.sink import name_of
from rolloutgate.kube.view import View

_READS_AT_ONCE = 8
# One list takes the place of this many reads in a scope, unless it would return over ten objects for each read.
_READS_PER_LIST, _OBJECTS_PER_READ = 16, 10
_TRIES = 3
T = TypeVar("T")


async def perform(view: View, reads: LiveReads) -> dict[Key, Version]:
    """Returns the version of each object of `reads.get` that exists."""
    unchanged = await _unchanged_by_list(view, reads.get)
    versions = unchanged | await read_all(view, reads.get - unchanged.keys())
    for key in reads.list_pods:
        await list_pods(view, key)
    for key in reads.list_events:
        await _list_warnings(view, key)
    return versions


async def read(view: View, key: Key) -> Json | None:
    resource, held = _resource(view, key.kind), view.store.get(key)
    find = partial(view.client.find, resource, key.namespace, key.name, patient=False, partial=True)
    body = await _fresh(view, Scope(key.kind, key.namespace), find)
    if body is None:
        if held:
            view.store.found_missing(held)
    elif held and is_older(version_of(body), held.meta.version):
        view.restores.read_went_backwards(key.kind)
    else:
        view.store.put_reply(key.kind, body)
    return body


async def read_all(view: View, keys: Collection[Key]) -> dict[Key, Version]:
    """Returns the version of each object that exists."""
    versions: dict[Key, Version] = {}

    async def read_one(key: Key) -> None:
        if body := await read(view, key):
            versions[key] = version_of(body)

    await parallel.for_each(keys, read_one, at_once=_READS_AT_ONCE)
    return versions


async def complete(view: View, keys: Collection[Key]) -> None:
    """Reads abridged objects whole. After a start, many gates ask for that at once."""

    async def read_one(key: Key) -> None:
        async with view.completion_slots[key.kind]:
            if (held := view.store.get(key)) and held.abridged:
                await read(view, key)

    await parallel.for_each(keys, read_one, at_once=_READS_AT_ONCE)


async def _unchanged_by_list(view: View, keys: Collection[Key]) -> dict[Key, Version]:
    """Those of the objects that a live list shows at the version that is held. It lists only where that is cheaper."""
    unchanged: dict[Key, Version] = {}
    by_scope: dict[Scope, dict[str, Key]] = {}
    for key in keys if len(keys) >= _READS_PER_LIST else ():
        by_scope.setdefault(Scope(key.kind, key.namespace), {})[key.name] = key
    for scope, wanted in by_scope.items():
        if len(wanted) >= max(_READS_PER_LIST, view.store.count(*scope) / _OBJECTS_PER_READ):
            listed = await _fresh(view, scope, partial(_list_versions, view, scope), whole_list=True)
            for name, key in wanted.items():
                if (held := view.store.get(key)) and held.meta.version == listed.get(name):
                    unchanged[key] = held.meta.version
    return unchanged


async def _list_versions(view: View, scope: Scope) -> dict[str, Version]:
    path = path_of(_resource(view, scope.kind), scope.namespace)
    versions: dict[str, Version] = {}
    async with aclosing(view.client.pages(path, patient=False, accept=METADATA_LIST)) as pages:
        async for page in pages:
            versions.update(map(name_and_version, page.items or ()))
    return versions


def _resource(view: View, kind: Kind) -> Resource:
    if resource := view.resource(kind):
        return resource
    raise UnreachableError(f"{kind.name} is not being served")


async def list_pods(view: View, key: Key) -> None:
    """Brings a workload's pods up to date, for when the pod watch may be behind."""
    record = view.store.get(key)
    if isinstance(record, Job):
        await _list(view, kinds.POD, key.namespace, Selector({"batch.kubernetes.io/controller-uid": record.meta.uid}))
    elif isinstance(record, Workload) and record.selector:
        if key.kind == kinds.DEPLOYMENT:
            await _list(view, kinds.REPLICA_SET, key.namespace, record.selector)
        await _list(view, kinds.POD, key.namespace, record.selector)


async def _list_warnings(view: View, key: Key) -> None:
    """Brings the Warning Events about an object up to date, for when their watch may be behind."""
    if record := view.store.get(key):
        query = {"fieldSelector": f"involvedObject.uid={record.meta.uid},type=Warning"}
        await _list_into_store(view, kinds.EVENT, key.namespace, query)


async def _list(view: View, kind: Kind, namespace: str, selector: Selector) -> None:
    held = view.store.select(kind, namespace, selector)
    listed = await _list_into_store(view, kind, namespace, {"labelSelector": str(selector)})
    # These are gone, or only relabelled.
    await read_all(view, [record.meta.key for record in held if record.meta.name not in listed])


async def _list_into_store(view: View, kind: Kind, namespace: str, query: Query) -> set[str]:
    """Returns the names that were listed."""

    async def items() -> list[Raw]:
        async with aclosing(view.client.pages(path_of(BUILT_IN[kind], namespace), query, patient=False)) as pages:
            return [item async for page in pages for item in page.items or ()]

    names = set()
    for item in await _fresh(view, Scope(kind, namespace), items, whole_list=True):
        body = decode(item, partial=True)
        names.add(name_of(body)[1])
        view.store.put_reply(kind, body)
    return names


async def _fresh(view: View, scope: Scope, request: Callable[[], Awaitable[T]], *, whole_list: bool = False) -> T:
    """Asks again if the kind was listed meanwhile, as the reply could then bring back a deleted object.

    `request` must not wait out a throttle, or the other reads for the same verdict would grow old.
    """
    for _ in range(_TRIES):
        began, mark = time.monotonic(), view.store.list_counter(*scope)
        try:
            reply = await request()
        except ApiError as error:
            if error.code == 403:
                view.read_was_forbidden(scope)
            raise
        finally:
            # A list may be slow only because its namespace holds so much, which must not hold back any other.
            view.read_took(time.monotonic() - began, scope.kind, scope.namespace if whole_list else None)
        if view.store.list_counter(*scope) == mark:
            return reply
    raise UnreachableError(f"{scope.kind.name} objects are being listed again")
