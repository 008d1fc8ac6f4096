"""`notifications` in the configuration, and `notify-test`."""

import pytest

from hack.receivers import RECEIVERS, GitHub, Reply, Webhook
from rolloutgate.releases.config import read_config
from rolloutgate.releases.errors import ReleaseError
from tests.cli.offline import refusal, run
from tests.support.notifications import SHA, config_file, destination

HOOK = {"name": "a", "type": "webhook", "url": "http://127.0.0.1:9/hunter2"}
COMMITS = HOOK | {"type": "github", "tokenFile": "token", "repositories": ["acme/shop"], "namespaces": ["shop"]}


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (HOOK | {"name": "first"}, "name: an earlier destination has it too"),
        (HOOK | {"type": "email"}, "type: it must be one of webhook, slack, teams, github, gitlab"),
        (HOOK | {"states": ["failed"]}, "states[0]: it must be one of Degraded, Failed, Passed, Progressing"),
        (HOOK | {"states": []}, "states: it is empty"),
        (HOOK | {"namespaces": None}, "namespaces: it is empty"),
        (HOOK | {"gateSelector": "a in b"}, "gateSelector: 'a in b' is not a selector term"),
        ({"name": "a", "type": "slack"}, "url: it is missing"),
        (COMMITS | {"url": ""}, "url: it is empty"),
        (HOOK | {"url": "example.com/hunter2"}, "url: it must be an address"),
        (HOOK | {"urlFile": "token"}, "url: it cannot go with urlFile"),
        (HOOK | {"url": None, "urlFile": "token"}, "urlFile: it must be an address"),
        (HOOK | {"url": None, "urlFile": "https://example.com/hunter2"}, "urlFile: there is no such file"),
        (HOOK | {"token": "hunter2"}, "token: there is no such key. Did you mean tokenFile?"),
        (HOOK | {"signingKeyFile": "token"}, "signingKeyFile: a key is whsec_ and then base64"),
        (HOOK | {"caFile": "token"}, "caFile: it needs a url that begins with https://"),
        (HOOK | {"repositories": ["a/b"]}, "repositories: it is only for"),
        (HOOK | {"type": "slack", "signingKeyFile": "token"}, "signingKeyFile: only a webhook is signed"),
        (COMMITS | {"repositories": None}, "repositories: it is missing"),
        (COMMITS | {"repositories": ["https://hunter2@example.com/a/b"]}, "repositories[0]: give a path"),
        (COMMITS | {"repositories": ["*"]}, "repositories[0]: give a path"),
        ({key: value for key, value in COMMITS.items() if key != "namespaces"}, "namespaces: it is missing"),
        (COMMITS | {"tokenFile": None}, "tokenFile: it is missing"),
    ],
)
def test_a_mistake_is_named_by_its_key(entry, words, tmp_path):
    (tmp_path / "token").write_text("hunter2!\n")
    with pytest.raises(ReleaseError) as refused:
        read_config(str(config_file(tmp_path, HOOK | {"name": "first"}, entry)), warn=pytest.fail, notifying=True)
    assert (f"notifications[1].{words}" in str(refused.value), "hunter2" in str(refused.value)) == (True, False)


def test_only_whoever_notifies_needs_the_files(tmp_path):
    assert read_config(str(config_file(tmp_path, COMMITS)), warn=pytest.fail).notifications[0].name == "a"


@pytest.mark.parametrize("kind", RECEIVERS)
def test_one_message_goes_to_the_named_destination(kind, tmp_path):
    commit = ["--repository=acme/shop", f"--commit={SHA}"] if kind.startswith("git") else []
    with RECEIVERS[kind]() as receiver:
        config = config_file(tmp_path, COMMITS | {"tokenFile": "absent"}, destination(kind, receiver, tmp_path))
        result = run("notify-test", kind, "--config", config, *commit)
    assert (result.exit_code, result.stdout) == (0, f"Destination {kind} accepted the message.\n")
    (post,) = receiver.accepted
    assert b"This is a test" in post.raw


def test_a_refusal_and_an_outage_have_their_own_codes(tmp_path):
    with Webhook() as receiver:
        receiver.intercept = lambda _: Reply(401)
        config = config_file(tmp_path, destination("webhook", receiver, tmp_path))
        refused = run("notify-test", "--config", config)
    away = run("notify-test", "--config", config)
    assert (refused.exit_code, "answered 401" in refused.stderr, len(receiver.tried)) == (1, True, 1)
    assert (away.exit_code, "connection refused" in away.stderr) == (5, True)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "name a destination. The configuration has: a, github"),
        (["b"], "there is no destination named b"),
        (["github"], "Name one with --repository and --commit"),
        (["github", "--repository=other/shop", f"--commit={SHA}"], "does not list other/shop"),
        (["a", f"--commit={SHA}"], "are for the types github and gitlab"),
    ],
)
def test_bad_usage_sends_nothing(args, words, tmp_path):
    with GitHub() as receiver:
        config = config_file(tmp_path, HOOK | {"url": receiver.url}, destination("github", receiver, tmp_path))
        assert (words in refusal(run("notify-test", "--config", config, *args)), receiver.tried) == (True, [])
