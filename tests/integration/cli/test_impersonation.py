"""--as and --as-group, against the API server's own authorizer."""

import pytest

from hack.objects import V1, resource, rule
from tests.integration.cli.releases import release
from tests.integration.cli.running import run

RBAC = "rbac.authorization.k8s.io"


@pytest.mark.parametrize(
    "args", [("wait", "gate"), ("status",), ("explain", "gate"), ("history", "gate"), ("undo", "gate")]
)
def test_a_command_has_only_the_rights_of_the_user_it_acts_as(nowhere, args):
    assert 'User "nobody" cannot' in run(nowhere, *args, "--as", "nobody", code=5).stderr


def test_every_group_counts_and_suggested_commands_keep_them(world):
    rules = {"gates": rule("rolloutgate.io", "rolloutgates"), "apps, all": rule("apps", "deployments replicasets")}
    for index, (group, each) in enumerate(rules.items()):
        name, subject = f"role-{index}", {"apiGroup": RBAC, "kind": "Group", "name": group}
        role = {"apiGroup": RBAC, "kind": "Role", "name": name}
        world.apply(resource(f"{RBAC}/v1", "Role", name, rules=[each]))
        world.apply(resource(f"{RBAC}/v1", "RoleBinding", name, roleRef=role, subjects=[subject]))
    release(world, "1", V1)
    world.until("Passed")
    release(world, "2", "localhost/App:2")
    world.until("Failed")
    wait = ("wait", "gate", "--timeout=90s", "--as", "ada", "--as-group", "gates")
    assert "cannot get resource" in run(world, *wait, code=5).stderr
    output = run(world, *wait, "--as-group", "apps, all", code=1).stdout
    assert "--as ada --as-group gates --as-group 'apps, all'\n" in output
