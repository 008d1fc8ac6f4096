"""Where docs/kubeconfig.md says that we accept more than kubectl, both halves are true."""

from tests.integration.kubeconfig.servers import front


def test_what_only_we_accept(rig):
    cluster, status = rig.front(), {"token": rig.api.token}
    other_authority = {"certificate-authority": str(rig.api.ca_file)}
    for each, user in [
        ({**cluster, **other_authority}, None),
        ({"server": cluster["server"], **other_authority, "insecure-skip-tls-verify": True}, None),
        (cluster, {**status, "username": "ann", "password": "word"}),
        (cluster, rig.plugin(status, file="a", interactiveMode=None)),
        (cluster, rig.plugin(status, file="b", version="client.authentication.k8s.io/v1alpha1")),
        (cluster, {"auth-provider": {"name": "gcp", "config": {"access-token": rig.api.token}}}),
    ]:
        rig.config(each, user)
        assert rig.kubectl("auth", "whoami").returncode == 1
        assert rig.ours().name == "admin"


def test_a_server_that_asks_for_plain_http_gets_the_token(rig):
    rig.config({"server": rig.serve(front(rig.api, "plain", passwords={"": rig.token("nameless")})).url})
    assert (rig.theirs().name, rig.ours().name) == ("nameless", "admin")
