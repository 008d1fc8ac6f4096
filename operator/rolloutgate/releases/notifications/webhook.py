"""A structured CloudEvent, signed as the Standard Webhooks specification says."""

import base64
import hmac
from collections.abc import Sequence
from urllib.parse import quote

from rolloutgate.api.kinds import GATES
from rolloutgate.assess.outside_servers import SourceError, read_file
from rolloutgate.kube.client import path_of
from rolloutgate.releases.notifications.message import Notice, Request

ID_HEADER = "webhook-id"


def cloud_event(notice: Notice) -> Request:
    cluster, namespace, gate, change = notice
    event_id = quote(change.id, safe="")
    source = {"source": {"repository": change.repository, "commit": change.commit}} if change.commit else {}
    body = {
        "specversion": "1.0",
        "id": event_id,
        "source": (f"/clusters/{quote(cluster, safe='')}" if cluster else "") + path_of(GATES, namespace, gate),
        "type": f"io.rolloutgate.gate.{change.state.lower()}",
        "subject": f"{namespace}/{gate}",
        "time": change.time,
        "datacontenttype": "application/json",
        "data": {
            "cluster": cluster,
            "namespace": namespace,
            "gate": gate,
            "release": change.release,
            "attempt": change.attempt,
            "state": change.state,
            "previousState": change.previous_state or "",
            "reason": change.reason,
            "message": change.message,
            "targets": change.targets,
            "targetsTotal": change.targets_total,
            **source,
        },
    }
    return Request(body, {"Content-Type": "application/cloudevents+json; charset=utf-8", ID_HEADER: event_id})


def read_signing_keys(path: str) -> list[bytes]:
    """One to a line. With two, a receiver can move from one to the other at its own pace. Raises SourceError."""
    try:
        words = read_file("signingKeyFile", path).decode("utf-8-sig").split()
        encoded = (each.removeprefix("whsec_").rstrip("=") for each in words)
        keys = [base64.b64decode(each + "=" * (-len(each) % 4), validate=True) for each in encoded]
    except ValueError:
        keys = [b""]
    if not all(keys):
        raise SourceError("signingKeyFile", "a key is whsec_ and then base64, as from: openssl rand -base64 32")
    return keys


def signature_headers(event_id: str, body: bytes, keys: Sequence[bytes], timestamp: int) -> dict[str, str]:
    """The timestamp is that of this try, since receivers refuse an old one."""
    signed = f"{event_id}.{timestamp}.".encode() + body
    signatures = " ".join(f"v1,{base64.b64encode(hmac.digest(key, signed, 'sha256')).decode()}" for key in keys)
    return {"webhook-timestamp": str(timestamp), **({"webhook-signature": signatures} if keys else {})}
