"""What each type of destination is sent, against receivers that enforce their services' rules."""

import asyncio
import base64
import json
import ssl
from contextlib import aclosing

import msgspec
import pytest

from hack.receivers import RECEIVERS, TOKEN, GitHub, GitLab, Reply, Slack, Webhook
from rolloutgate.api import limits
from rolloutgate.api.config import Destination
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.status import ChangedTarget
from rolloutgate.releases.notifications.answers import Result
from rolloutgate.releases.notifications.sender import Sender
from tests.integration.kubeconfig.certificates import Certificate
from tests.support.notifications import SHA, destination, notice

ACTIVE = "<!channel> <@U1> @here <https://evil.example|x> [a](https://evil.example) www.evil.example <at>Ada</at> "
HOSTILE = {
    "active": ACTIVE + "{{DATE(2026-01-01T00:00:00Z)}} `*b*` \n\x1b[31m",
    "costly": "&<",
    "emoji": "🔥",
}


def send(entry, *messages, between=lambda: None):
    """The answer to each message, which is a notice or a list of them."""

    async def run():
        answers = []
        async with aclosing(Sender(msgspec.convert(entry, Destination))) as sender:
            for each in messages:
                answers.append(await sender.send(each if isinstance(each, list) else [each]))
                between()
        return answers

    return asyncio.run(run())


def largest(words, index=0):
    long = (words * 1024)[:1024]
    targets = (
        ChangedTarget("k" * 63, "n" * 253, State.FAILED, Reason.CRASH_LOOP, "s" * 63),
    ) * limits.MAX_TARGETS_NOTIFIED
    names = {
        "gate": f"{index:g>253}",
        "namespace": "n" * 63,
        "cluster": long[:253].replace("\n", "").replace("\x1b", ""),
    }
    return notice(**names, message=long, release=long[:253], targets=targets)


@pytest.mark.parametrize("words", HOSTILE.values(), ids=HOSTILE)
@pytest.mark.parametrize(("kind", "gates"), [*((kind, 1) for kind in RECEIVERS), ("slack", 500), ("teams", 500)])
def test_the_largest_message_is_within_the_services_limits(kind, gates, words, tmp_path):
    with RECEIVERS[kind]() as receiver:
        (answer,) = send(destination(kind, receiver, tmp_path), [largest(words, index) for index in range(gates)])
    assert (answer.result, receiver.refused) == (Result.DELIVERED, [])


def test_a_webhook_gets_a_cloud_event(tmp_path):
    web = ChangedTarget("Deployment", "web", State.FAILED, Reason.CRASH_LOOP, "shop")
    change = notice(release="1.4.2", previous_state=State.PROGRESSING, targets=(web,), targets_total=1)
    with Webhook() as receiver:
        send(destination("webhook", receiver, tmp_path), change, change)
    first, again = receiver.events("web")
    assert first == again
    assert (first["id"], first["type"]) == (change.change.id, "io.rolloutgate.gate.failed")
    assert first["data"] == {
        "cluster": "prod",
        "namespace": "shop",
        "gate": "web",
        "release": "1.4.2",
        "attempt": 2,
        "state": "Failed",
        "previousState": "Progressing",
        "reason": "CrashLoop",
        "message": "Deployment/web: it exited with code 3.",
        "targets": [
            {"kind": "Deployment", "name": "web", "namespace": "shop", "state": "Failed", "reason": "CrashLoop"}
        ],
        "targetsTotal": 1,
        "source": {"repository": "acme/shop", "commit": SHA},
    }


def test_a_key_and_a_url_rotate_with_no_restart(tmp_path):
    new_key = "whsec_" + base64.b64encode(b"n" * 32).decode()
    with Webhook() as old, Webhook() as new:
        new.key = new_key
        entry = destination("webhook", old, tmp_path, url="", urlFile=str(tmp_path / "url"))
        (tmp_path / "url").write_text(old.url)
        steps = iter(
            [
                lambda: (tmp_path / "url").write_text(f"{new.url}/a%2Fb?sig=x%2By&sp=%2Frun\r\n", "utf-8-sig"),
                lambda: (tmp_path / "key").write_text(f"{old.key}\n{new_key}\n"),
                lambda: (tmp_path / "url").unlink(),
                lambda: None,
            ]
        )
        answers = send(entry, *[notice()] * 4, between=lambda: next(steps)())
    assert [each.result for each in answers] == [Result.DELIVERED, Result.REFUSED, Result.DELIVERED, Result.UNREACHABLE]
    assert new.accepted[0].path == "/a%2Fb?sig=x%2By&sp=%2Frun"
    assert answers[3].why == "cannot use its urlFile: there is no such file"


@pytest.mark.parametrize("kind", ["slack", "teams"])
def test_chat_says_what_happened_and_how_to_see_why(kind, tmp_path):
    with RECEIVERS[kind]() as receiver:
        send(destination(kind, receiver, tmp_path), notice(release=ACTIVE))
    said = json.dumps(receiver.accepted[0].body, ensure_ascii=False)
    for words in ("Gate shop/web is Failed", "Cluster: prod", "CrashLoop", "code 3", "rolloutgate explain web -n shop"):
        assert words in said
    assert [each for each in ("<!", "<@", "@here", "https://evil", "](", "www.", "<at>") if each in said] == []


def test_a_summary_puts_trouble_first_and_hides_no_failure_that_is_over(tmp_path):
    flood = [notice("Passed", f"fine-{index}") for index in range(30)]
    flood += [
        notice("Failed", "mended"),
        notice("Passed", "mended"),
        notice("Passed", "late"),
        notice("Degraded", "late"),
    ]
    with Slack() as receiver:
        send(destination("slack", receiver, tmp_path), flood)
    message = receiver.accepted[0].body
    lines = [block["text"]["text"].strip("`") for block in message["blocks"]]
    assert message["text"] == "32 gates changed: 1 Degraded, 31 Passed"
    assert lines[2:4] == [
        "shop/late: Degraded (CrashLoop)",
        "shop/mended: Passed (RolloutComplete), after being Failed",
    ]
    assert lines[-2:] == ["And 12 more", "rolloutgate explain late -n shop"]


@pytest.mark.parametrize(
    ("change", "github", "gitlab"),
    [
        (notice("Progressing"), "pending", "running"),
        (notice("Passed"), "success", "success"),
        (notice("Passed", unproven=True), "pending", "running"),
        (notice("Failed", unproven=True), "failure", "failed"),
        (notice("Progressing", abandoned=True), "failure", "failed"),
        (notice("Degraded"), "failure", "failed"),
    ],
)
def test_a_commit_status_is_named_for_its_gate(change, github, gitlab, tmp_path):
    for kind, state, api in (("github", github, "/api/v3/"), ("gitlab", gitlab, "/api/v4")):
        with RECEIVERS[kind]() as receiver:
            send(destination(kind, receiver, tmp_path, url=receiver.url + api), change)
        assert (list(receiver.statuses), receiver.states(SHA)) == (
            [("acme/shop", SHA, "rolloutgate/prod/shop/web")],
            [state],
        )


def test_gitlab_takes_a_subgroup_and_a_status_that_it_has_already(tmp_path):
    running = notice("Progressing", repository="acme/tills/shop")
    with GitLab() as receiver:
        answers = send(destination("gitlab", receiver, tmp_path), running, running)
    assert ({each.result for each in answers}, len(receiver.refused)) == ({Result.DELIVERED}, 1)


def test_long_names_stay_apart(tmp_path):
    with GitLab() as receiver:
        send(destination("gitlab", receiver, tmp_path), largest("a", 1), largest("a", 2))
    assert len(receiver.statuses) == 2


def test_no_answer_gives_away_a_url_or_a_token_and_no_redirect_is_followed(tmp_path):
    with GitHub() as receiver, GitHub() as elsewhere:
        replies = iter(
            [Reply(500, f"bad {TOKEN} at /secret-part-of-the-url"), Reply(307, "", {"Location": elsewhere.url})]
        )
        receiver.intercept = lambda _: next(replies)
        entry = destination("github", receiver, tmp_path, url=f"{receiver.url}/secret-part-of-the-url")
        answers = send(entry, notice(), notice())
    answers += send(entry, notice())
    assert [each.why for each in answers] == [
        "answered 500 Internal Server Error: bad *** at /***",
        "answered 307 Temporary Redirect, and redirects are not followed. Check its URL, or the repository's name",
        "cannot be reached: connection refused",
    ]
    assert elsewhere.tried == []


def test_a_private_authority_is_trusted_only_if_it_is_named(tmp_path):
    certificate = Certificate("receiver", hosts=["127.0.0.1"])
    (tmp_path / "ca").write_text(certificate.pem)
    (tmp_path / "pair").write_text(certificate.pem + certificate.key)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "pair")
    with Webhook(tls) as receiver:
        (untrusted,) = send(destination("webhook", receiver, tmp_path), notice())
        (trusted,) = send(destination("webhook", receiver, tmp_path, caFile=str(tmp_path / "ca")), notice())
    assert (untrusted.why.startswith("cannot be trusted"), trusted.result) == (True, Result.DELIVERED)
