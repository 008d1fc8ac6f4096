"""Short ways to write what the API server sends."""

import msgspec

from rolloutgate.api.kinds import Kind
from rolloutgate.kube.decoding import read_page

CONFIG_MAP = Kind("v1", "ConfigMap")


def body(version, name="a", uid=None, namespace="shop", **metadata):
    identity = {"namespace": namespace, "name": name, "uid": uid or name, "resourceVersion": str(version)}
    return {"metadata": {**identity, **metadata}}


def page(version, *items, more=""):
    metadata = {"resourceVersion": str(version), "continue": more}
    return read_page(msgspec.json.encode({"metadata": metadata, "items": items}))


async def deliver_list(feed, version, *items):
    feed.begin_list()
    await feed.take_page(page(version, *items))
