"""The oidc auth-provider, beside kubectl. The issuer hands out service account tokens, which the API server accepts."""

import asyncio
import base64
import json
from urllib.parse import parse_qsl

import pytest
import yaml

from rolloutgate.kube.credentials import Credentials
from tests.integration.kubeconfig.certificates import encoded
from tests.integration.kubeconfig.servers import Handler

EXPIRED = ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in (b"{}", b'{"exp": 1}', b"x"))


def provider(rig, in_form=False, trusted=True):
    """A kubeconfig's `user`, and an issuer that takes each refresh token once: 1, then 2, and so on."""
    valid, token = [1], rig.token("ann")

    class Issuer(Handler):
        def do_GET(self):
            self.answer(200, json.dumps({"token_endpoint": f"{self.server.url}/token"}).encode())

        def do_POST(self):
            form = dict(parse_qsl(self.body().decode()))
            header = self.headers.get("Authorization") == f"Basic {encoded('cli:word')}"
            known = (form.get("client_id"), form.get("client_secret")) == ("cli", "word") if in_form else header
            if not known or (form["grant_type"], form["refresh_token"]) != ("refresh_token", f"r{valid[0]}"):
                return self.answer(400, b'{"error": "invalid_grant"}')
            valid[0] += 1
            answer = {"access_token": "unused", "id_token": token, "refresh_token": f"r{valid[0]}"}
            return self.answer(200, json.dumps(answer).encode())

    config = {"idp-issuer-url": rig.serve(Issuer, rig.tls()).url, "client-id": "cli", "client-secret": "word"}
    config |= {"id-token": EXPIRED, "refresh-token": "r1"}
    if trusted:
        config["idp-certificate-authority-data"] = encoded(rig.authority.pem)
    return {"auth-provider": {"name": "oidc", "config": config}}


def saved(path):
    return yaml.safe_load(path.read_text())["users"][0]["user"]


@pytest.mark.parametrize("in_form", [False, True])
def test_we_and_kubectl_take_turns_to_refresh(rig, in_form):
    user = provider(rig, in_form)
    for turn, client in enumerate((rig.ours, rig.theirs, rig.ours), start=2):
        path = rig.config(user=user)
        assert client().name == "ann"
        assert rig.same().name == "ann"
        user = saved(path)
        assert user["auth-provider"]["config"]["refresh-token"] == f"r{turn}"
        assert (path.stat().st_mode & 0o777, list(rig.dir.glob("*.lock"))) == (0o600, [])
        user["auth-provider"]["config"]["id-token"] = EXPIRED


def test_tokens_that_cannot_be_saved_are_remembered(rig, caplog):
    path = rig.config(user=provider(rig))
    rig.write("config.lock", "")

    async def renewed():
        credentials = await Credentials.load(path)
        first = await credentials.authorization()
        await asyncio.sleep(1.1)
        assert not await credentials.rejected(first)

    asyncio.run(renewed())
    assert [record.message.partition(" in ")[0] for record in caplog.records] == [
        "Cannot save the refreshed oidc tokens"
    ]
    assert saved(path)["auth-provider"]["config"]["refresh-token"] == "r1"


def test_an_issuer_that_is_not_trusted_or_refuses(rig):
    rig.config(user=provider(rig, trusted=False))
    assert "certificate verify failed" in rig.both_refuse()
    user = provider(rig)
    user["auth-provider"]["config"]["refresh-token"] = "used"
    rig.config(user=user)
    assert "invalid_grant" in rig.both_refuse()
