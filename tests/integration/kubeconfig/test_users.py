"""Tokens, passwords and impersonation, beside kubectl."""

import pytest


def test_which_credential_wins(rig):
    ann, file = rig.token("ann"), str(rig.write("token", rig.token("bob") + "\n"))
    plugin = rig.plugin({"token": rig.token("cat")}, f"touch {rig.dir}/ran")
    oidc = {
        "name": "oidc",
        "config": {"idp-issuer-url": rig.api.server, "client-id": "x", "id-token": rig.token("dan")},
    }
    for user, name in [
        ({"token": ann, "tokenFile": file}, "bob"),
        ({"token": ann, "tokenFile": "absent"}, "ann"),
        ({"token": "", "tokenFile": file}, "bob"),
        ({"token": ann, **plugin}, "ann"),
        ({"tokenFile": file, **plugin}, "bob"),
        ({"token": ann, "auth-provider": oidc}, "ann"),
        ({"auth-provider": oidc}, "dan"),
    ]:
        rig.config(user=user)
        assert rig.same().name == name, list(user)
    assert not (rig.dir / "ran").exists()


def test_a_password(rig):
    rig.config(rig.front(passwords={"ann:pä:ss": rig.token("ann")}), {"username": "ann", "password": "pä:ss"})
    assert rig.same().name == "ann"


@pytest.mark.parametrize(
    ("user", "says"),
    [
        ({"tokenFile": "absent"}, "absent: No such file"),
        ({"tokenFile": "/dev/null"}, "is empty"),
        ({"auth-provider": {"name": "azure"}}, "azure is not supported"),
        ({"client-certificate-data": "AAAA"}, "has no key"),
    ],
)
def test_a_user_that_kubectl_refuses(rig, user, says):
    rig.config(user=user)
    assert says in rig.both_refuse()


EXTRA = {"example.com/scope": ["read", "write"], "50% off": ["yes"]}
ACTING = {"as": "zoë", "as-uid": "7", "as-groups": ["dev", "a,b"], "as-user-extra": EXTRA}


@pytest.mark.parametrize(
    ("fields", "flags", "name", "groups"),
    [
        (ACTING, [], "zoë", ["dev", "a,b"]),
        (ACTING, ["--as=bob"], "bob", ["dev", "a,b"]),
        (ACTING, ["--as-group=ops", "--as-group=qa"], "zoë", ["ops", "qa"]),
        ({"as-groups": ["dev"]}, ["--as=bob"], "bob", ["dev"]),
        ({}, ["--as=bob"], "bob", []),
    ],
)
def test_acting_as_another(rig, fields, flags, name, groups):
    rig.config(user={"token": rig.api.token, **fields})
    rest = {"uid": "7", "extra": EXTRA} if fields is ACTING else {}
    assert rig.same(*flags).user == {"username": name, "groups": [*groups, "system:authenticated"], **rest}


@pytest.mark.parametrize(
    ("fields", "flags", "says"),
    [
        ({}, ["--as-group=dev"], "--as-group needs a user"),
        ({"as-groups": ["dev"]}, [], "need a user"),
        ({"as-uid": "7"}, [], "need a user"),
        ({"as-user-extra": EXTRA}, [], "need a user"),
        ({}, ["--as=two\nlines"], "line break"),
    ],
)
def test_acting_as_nobody(rig, fields, flags, says):
    rig.config(user={"token": rig.api.token, **fields})
    assert says in rig.both_refuse(*flags)
