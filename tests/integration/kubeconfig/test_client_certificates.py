"""Client certificates, on an API server that accepts them. Starting one takes a while, so the cases share it."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta

from hack.controlplane import ControlPlane
from rolloutgate.kube.client import Client
from tests.integration.kubeconfig.certificates import Certificate, encoded
from tests.integration.kubeconfig.rig import V1
from tests.integration.kubeconfig.whoami import review


def test_client_certificates(alone, make_rig, tmp_path):
    authority = Certificate("clients", authority=True)
    (file := tmp_path / "clients.pem").write_text(authority.pem)
    with ControlPlane(controllers=False, apiserver_flags=[f"--client-ca-file={file}"]) as plane:
        rig = make_rig(plane)
        beside_kubectl(rig, authority)
        asyncio.run(renewed_at_the_plugins_expiry(rig, authority))
        asyncio.run(renewed_when_rejected(rig, authority))


def beside_kubectl(rig, authority):
    middle = Certificate("intermediate", authority, authority=True)
    ann, bob = Certificate("ann", authority), Certificate("bob", middle)
    rig.write("pki/ann.crt", ann.pem)
    rig.write("pki/ann.key", ann.key)
    files = {"client-certificate": "pki/ann.crt", "client-key": "pki/ann.key"}
    status = {"clientCertificateData": bob.pem + middle.pem, "clientKeyData": bob.key}
    for user, name in [
        (files, "ann"),
        (
            {"client-certificate-data": encoded(bob.pem + middle.pem.strip()), "client-key-data": encoded(bob.key)},
            "bob",
        ),
        (rig.plugin(status, file="a"), "bob"),
        (rig.plugin({**status, "token": rig.api.token}, file="b"), "bob"),
        ({**files, **rig.plugin(status, file="c")}, "ann"),
    ]:
        rig.config(user=user)
        assert rig.same().name == name, list(user)
    rig.config(user={"client-certificate": "pki/ann.crt", "client-key-data": encoded(bob.key)})
    assert "not a usable pair" in rig.both_refuse()


def hand_out(rig, certificate, **fields):
    """Writes the files that the user's client-certificate and client-key name, and the one that its plugin prints."""
    status = {"clientCertificateData": certificate.pem, "clientKeyData": certificate.key, **fields}
    rig.write("answer", json.dumps({"apiVersion": V1, "kind": "ExecCredential", "status": status}))
    rig.write("tls.crt", certificate.pem)
    rig.write("tls.key", certificate.key)


def plugin(rig):
    return {"exec": {"apiVersion": V1, "command": "cat", "args": [str(rig.dir / "answer")]}}


async def name_of(client):
    return (await review(client))["status"]["userInfo"]["username"]


async def renewed_at_the_plugins_expiry(rig, authority):
    """The first certificate stays valid and its connection stays busy, so nothing but the expiry can end their use."""
    expiry = datetime.now(UTC) + timedelta(seconds=2)
    hand_out(rig, Certificate("first", authority), expirationTimestamp=expiry.isoformat())
    async with await Client.connect(rig.config(user=plugin(rig))) as client:
        assert await name_of(client) == "first"
        hand_out(rig, Certificate("second", authority))
        end = time.monotonic() + 30
        while await name_of(client) != "second":
            assert time.monotonic() < end
            await asyncio.sleep(0.1)
        assert await asyncio.gather(*(name_of(client) for _ in range(5))) == ["second"] * 5


async def renewed_when_rejected(rig, authority):
    """Nothing announces the expiry, and no request fails for it."""
    hand_out(rig, first := Certificate("first", authority, lasts=5))
    files = {"client-certificate": "tls.crt", "client-key": "tls.key"}
    async with (
        await Client.connect(rig.config(user=plugin(rig), file="a")) as one,
        await Client.connect(rig.config(user=files, file="b")) as other,
    ):
        assert [await name_of(one), await name_of(other)] == ["first"] * 2
        hand_out(rig, Certificate("second", authority))
        await asyncio.sleep((first.expiry - datetime.now(UTC)).total_seconds() + 1)
        assert await asyncio.gather(*map(name_of, [one, other] * 3)) == ["second"] * 6
