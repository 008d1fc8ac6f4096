"""Rights that come and go, and tokens that do not last."""

import sys

from hack.cluster import eventually
from hack.objects import operator_rules, resource
from tests.faults.releases import both_judged_rightly, first_release, release, release_both, rolled_out, told

# Prints the token in a file, as one that expires in a few seconds. Its standard error is the operator's log, where
# a traceback would be taken for the operator's own.
PLUGIN = """
import datetime, json, os, sys
if not os.path.exists(sys.argv[1]):
    sys.exit("You are logged out")
expiry = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(seconds=5)
status = {"token": open(sys.argv[1]).read(), "expirationTimestamp": expiry.strftime("%Y-%m-%dT%H:%M:%SZ")}
print(json.dumps({"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": status}))
"""


def issue(world, file, name):
    """Puts a token in the file. It is valid until the returned Secret is deleted."""
    account = world.apply(resource("v1", "ServiceAccount", "operator"))
    secret = world.apply(resource("v1", "Secret", name))
    spec = {"boundObjectRef": {"apiVersion": "v1", "kind": "Secret", "name": name}}
    token = world.api.request("POST", f"{world.api.path(account)}/token", {"spec": spec})["status"]["token"]
    file.with_suffix(".new").write_text(token)
    file.with_suffix(".new").replace(file)
    return secret


def test_rights_revoked_and_restored(solo_world, proxied):
    world, cluster = solo_world, solo_world.cluster
    cluster.grant(world.namespace, "operator", operator_rules())
    _, proxy, operator = proxied(world, user={"token": cluster.token(world.namespace, "operator")})
    first_release(world, "good", "bad", "settled")
    only_gates = [each for each in operator_rules() if "rolloutgate.io" in each["apiGroups"]]
    cluster.grant(world.namespace, "operator", only_gates)
    with proxy.hang_up("pods deployments"):  # An open watch outlives its right.
        for each in ("pods", "deployments"):
            eventually(lambda each=each: any(call.code == 403 for call in proxy.seen("watch", each)), 60)
    release_both(world)
    for name in ("good", "bad"):
        world.until("Progressing", "Forbidden", says="Add the RBAC rule", name=name)
    assert not operator.ready()

    cluster.grant(world.namespace, "operator", [])
    with proxy.hang_up("rolloutgates"):
        eventually(lambda: any(call.code == 403 for call in proxy.seen("watch", "rolloutgates")), 60)
    rolled_out(world, "good")
    assert operator.healthy()
    cluster.grant(world.namespace, "operator", operator_rules())
    both_judged_rightly(world)
    eventually(operator.ready, 60, "it is ready again")
    world.holds("Passed", 0, "settled")
    told(world, "settled", "1 Passed")


def test_a_right_that_was_never_granted_is_asked_for_only_while_it_is_needed(solo_world, proxied):
    world = solo_world
    world.cluster.grant(world.namespace, "operator", operator_rules())
    _, proxy, operator = proxied(
        world, "--log-level=debug", user={"token": world.cluster.token(world.namespace, "operator")}
    )
    for number in (1, 2):
        release(world, "web", f"{number}-slow3")
        world.until("Passed", name="web")
        eventually(lambda n=number: operator.log().count("No longer watching nodes") >= n, 60, "it stops asking")
    assert {call.code for call in proxy.seen("list", "nodes")} == {403}
    assert operator.log().count("WARNING Cannot watch nodes:") == 1


def test_a_rotated_token(solo_world, proxied, tmp_path):
    world, file = solo_world, tmp_path / "token"
    world.cluster.grant(world.namespace, "operator", operator_rules())
    old = issue(world, file, "old")
    _, proxy, _ = proxied(world, user={"tokenFile": str(file)})
    first_release(world, "good", "bad")
    world.delete(old)
    with proxy.hang_up("jobs"):
        eventually(lambda: any(call.code == 401 for call in proxy.calls), 60, "the old token is rejected")
    release_both(world)
    issue(world, file, "new")
    both_judged_rightly(world)
    assert proxy.seen("patch", "rolloutgates")[-1].token == file.read_text()


def test_an_expiring_plugin_token_is_renewed_before_it_is_rejected(solo_world, proxied, tmp_path):
    world, file = solo_world, tmp_path / "token"
    world.cluster.grant(world.namespace, "operator", operator_rules())
    old = issue(world, file, "old")
    plugin = {
        "apiVersion": "client.authentication.k8s.io/v1",
        "command": sys.executable,
        "args": ["-S", "-c", PLUGIN, str(file)],
        "interactiveMode": "Never",
    }
    _, proxy, operator = proxied(world, user={"exec": plugin})
    first_release(world, "web")
    issue(world, file, "new")
    eventually(lambda: proxy.calls[-1].token == file.read_text(), 60, "the plugin is run again")
    world.delete(old)

    # While the plugin fails, the token at hand serves.
    file.unlink()
    with proxy.hang_up("jobs"):
        eventually(lambda: "Keeping the present credentials" in operator.log(), 60, "the plugin fails")
    assert "You are logged out" in operator.log()
    release(world, "web", "2")
    world.until("Passed", name="web")
    assert not [call for call in proxy.calls if call.code == 401]
    told(world, "web", "1 Passed", "2 Passed")
