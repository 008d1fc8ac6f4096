"""Loads a large fleet in minutes, by writing copies of one real app straight into etcd.

They are stored as JSON, which the API server reads like its own protobuf. An object whose reads are timed has been
written through the API server by then.
"""

import json
import re
import uuid
from base64 import b64encode

import aiohttp

from hack.bench import fleet
from hack.bench.fleet import App
from hack.bench.wire import Wire, each


async def create(wire: Wire, etcd: str, original: App, apps: list[App]) -> None:
    """Each app gets the objects of `original`, with names, UIDs, hashes, addresses and times of its own."""
    stored, uids = [], []
    for plural, name in original.objects:
        obj = await wire.request("GET", original.path(plural, name))
        del obj["metadata"]["resourceVersion"]
        uids.append(obj["metadata"]["uid"])
        stored.append(json.dumps(obj, separators=(",", ":")))
    words = [*fleet.particulars(original), *uids]
    any_word = re.compile("({})".format("|".join(map(re.escape, sorted(words, key=len, reverse=True)))))
    # Every second part is one of the words.
    templates = [any_word.split(text) for text in stored]

    async def copy(app: App) -> None:
        own = dict(zip(words, [*fleet.particulars(app), *(str(uuid.uuid4()) for _ in uids)], strict=True))
        for (plural, name), parts in zip(app.objects, templates, strict=True):
            key, value = f"/registry/{plural}/{app.namespace}/{name}", "".join(own.get(part, part) for part in parts)
            body = b'{"key":"%b","value":"%b"}' % (b64encode(key.encode()), b64encode(value.encode()))
            async with session.post("/v3/kv/put", data=body) as response:
                await response.read()

    async with aiohttp.ClientSession(etcd, raise_for_status=True) as session:
        await each(apps, copy)
