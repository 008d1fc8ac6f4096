"""Decodes what the API server sends: an object, a page of a list, or an event of a watch."""

from typing import Any

import msgspec

from rolloutgate.api.fields import text
from rolloutgate.api.versions import Version, read_version
from rolloutgate.kube import undecodable
from rolloutgate.kube.errors import UnreachableError, UnreadableObjectError


class ListMeta(msgspec.Struct):
    """A list's resourceVersion, and the continue token for its next page, which is empty on the last."""

    version: str = msgspec.field(name="resourceVersion", default="")
    next: str = msgspec.field(name="continue", default="")


class Page(msgspec.Struct):
    """One page of a list. Items stay undecoded, so that only one at a time need be whole in memory."""

    metadata: ListMeta
    items: list[msgspec.Raw] | None = None


class _Event(msgspec.Struct):
    """One line of a watch."""

    type: str
    object: dict[str, Any]


class _Identity(msgspec.Struct, rename="camel"):
    name: str = ""
    resource_version: str = ""


class _Identified(msgspec.Struct):
    metadata: _Identity


_IDENTIFIED = msgspec.json.Decoder(_Identified)
_OBJECT = msgspec.json.Decoder(dict[str, Any])
_PAGE = msgspec.json.Decoder(Page)
_EVENT = msgspec.json.Decoder(_Event)
_UNDECODABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def decode(raw: bytes | msgspec.Raw, *, partial: bool = False, kind: str = "object") -> dict[str, Any]:
    """One object. Raises UnreadableObjectError if only its metadata can be decoded.

    With `partial`, that metadata is returned instead, and `undecodable.why_unreadable` tells it from a whole object.
    """
    try:
        return _OBJECT.decode(raw)
    except _UNDECODABLE as error:
        try:
            body = undecodable.read_object(bytes(raw), error)
        except ValueError:
            raise UnreachableError(f"the server's answer is not a Kubernetes object: {error}") from None
    if not partial and (why := undecodable.why_unreadable(body)):
        raise UnreadableObjectError(f"cannot read {kind}/{body['metadata']['name']}: {why}")
    return body


def name_and_version(raw: bytes | msgspec.Raw) -> tuple[str, Version]:
    """Many times quicker than `decode`. Both are empty for an object that this cannot read."""
    try:
        meta = _IDENTIFIED.decode(raw).metadata
    except _UNDECODABLE:
        return "", 0
    return meta.name, read_version(meta.resource_version)


def read_event(line: bytes) -> tuple[str, dict[str, Any]]:
    """One line of a watch, as its type and its object, which may be partial."""
    try:
        event = _EVENT.decode(line)
        return event.type, event.object
    except _UNDECODABLE as error:
        try:
            top, (raw,) = undecodable.split(line, 2)
        except ValueError:
            raise UnreachableError(f"the server's answer is not a watch event: {error}") from None
    return text(top, "type"), decode(raw, partial=True)


def read_page(raw: bytes | bytearray) -> Page:
    try:
        return _PAGE.decode(raw)
    except _UNDECODABLE as error:
        try:
            top, items = undecodable.split(bytes(raw), 3)
            metadata = msgspec.convert(top.get("metadata"), ListMeta)
            if not isinstance(top.get("items"), list) or len(top["items"]) != len(items):
                raise ValueError("its items cannot be told apart")
        except (ValueError, msgspec.ValidationError):
            raise UnreachableError(f"the server's answer is not a Kubernetes list: {error}") from None
    return Page(metadata, [msgspec.Raw(item) for item in items])
