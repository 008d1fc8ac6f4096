"""Destinations for the local receivers, and changes of state to send them."""

import json
import secrets
from datetime import UTC, datetime

from hack.receivers import KEY, TOKEN
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.status import StateChange
from rolloutgate.releases.notifications.message import Notice

SHA = "0123456789abcdef" * 2 + "01234567"
SOURCE = {"repository": "acme/shop", "commit": SHA}


def destination(kind, receiver, folder, namespace="shop", **keys):
    """An entry of `notifications`, named after its type, with whatever that type needs."""
    (folder / "key").write_text(f"{KEY}\n")
    (folder / "token").write_text(f"{TOKEN}\n")
    for_commits = {"tokenFile": str(folder / "token"), "repositories": ["acme/*"], "namespaces": [namespace]}
    own = {"webhook": {"signingKeyFile": str(folder / "key")}, "github": for_commits, "gitlab": for_commits}
    return {"name": kind, "type": kind, "url": receiver.url, **own.get(kind, {}), **keys}


def config_file(folder, *destinations, **keys):
    path = folder / f"config-{secrets.token_hex(3)}.json"
    path.write_text(json.dumps({"clusterName": "prod", "notifications": destinations, **keys}))
    return path


def notice(state="Failed", gate="web", cluster="prod", namespace="shop", **fields):
    fields = {
        "id": secrets.token_hex(8),
        "time": datetime.now(UTC),
        "destinations": (),
        "attempt": 2,
        "reason": Reason.CRASH_LOOP if state in ("Failed", "Degraded") else Reason.ROLLOUT_COMPLETE,
        "message": "Deployment/web: it exited with code 3.",
        **SOURCE,
        **fields,
    }
    return Notice(cluster, namespace, gate, StateChange(state=State(state), **fields))
