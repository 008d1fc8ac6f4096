"""Local stand-ins for the services that take notifications. Each refuses what docs/notifications.md says that it would.

They share no code with the operator. Signatures are verified by the Standard Webhooks library.
"""

import json
import re
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self
from urllib.parse import unquote

from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from hack.api import Json

KEY = "whsec_" + "c2lnbmluZy1rZXk" * 2 + "AA"
TOKEN = "token-of-the-operator"


class Post(NamedTuple):
    """One request. The headers' names are in lower case."""

    path: str
    headers: Mapping[str, str]
    raw: bytes
    at: float

    @property
    def body(self) -> Any:
        return json.loads(self.raw)


class Reply(NamedTuple):
    """One answer."""

    status: int
    text: str = ""
    headers: Mapping[str, str] = {}


class _RefusedError(Exception):
    """The service would answer with this."""

    def __init__(self, status: int, text: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(text)
        self.reply = Reply(status, text, headers or {})


def _require(holds: object, status: int, text: str) -> None:
    if not holds:
        raise _RefusedError(status, text)


class Receiver:
    """A server on a loopback port. A subclass says what its service accepts."""

    def __init__(self, tls: ssl.SSLContext | None = None, host: str = "127.0.0.1") -> None:
        self.tried: list[Post] = []
        self.accepted: list[Post] = []
        # What the service's own rules refused.
        self.refused: list[Reply] = []
        # A fault. It sees each request first, may take its time, and may give the answer.
        self.intercept: Callable[[Post], Reply | None] = lambda _: None
        # Accepts each request, but closes the connection with no answer.
        self.loses_replies = False
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer((host, 0), self._handler())
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://{host}:{self._server.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def check(self, post: Post) -> Reply:
        raise NotImplementedError

    def _limit(self, post: Post, count: int, seconds: float, refusal: _RefusedError) -> None:
        if len(self.accepted) >= count and post.at - self.accepted[-count].at < seconds:
            raise refusal

    def _answer(self, post: Post) -> Reply | None:
        self.tried.append(post)
        if reply := self.intercept(post):
            return reply
        with self._lock:
            try:
                reply = self.check(post)
            except _RefusedError as refusal:
                self.refused.append(refusal.reply)
                return refusal.reply
            self.accepted.append(post)
        return None if self.loses_replies else reply

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            """Hands each POST to the receiver."""

            def do_POST(self) -> None:
                length = int(self.headers["Content-Length"])
                if len(raw := self.rfile.read(length)) < length:
                    return  # The sender was killed.
                headers = {name.lower(): value for name, value in self.headers.items()}
                if reply := answer(Post(self.path, headers, raw, time.monotonic())):
                    with suppress(OSError):
                        self.send_response(reply.status)
                        for name, value in {"Content-Length": str(len(reply.text.encode())), **reply.headers}.items():
                            self.send_header(name, value)
                        self.end_headers()
                        self.wfile.write(reply.text.encode())

            def log_message(self, *_: object) -> None:
                pass

        return Handler


class Webhook(Receiver):
    """Takes a structured CloudEvent with a signature by `key`."""

    key = KEY

    def check(self, post: Post) -> Reply:
        try:
            event = Verifier(self.key).verify(post.raw, dict(post.headers))
        except WebhookVerificationError as error:
            raise _RefusedError(401, str(error)) from None
        _require(post.headers["content-type"].startswith("application/cloudevents+json"), 415, "not structured")
        _require(event["specversion"] == "1.0" and event["id"] == post.headers["webhook-id"], 400, "a wrong id")
        _require(re.fullmatch(r"[-\w.~%/]+", event["source"], re.ASCII), 400, "source is no URI reference")
        _require(re.fullmatch(r"\w+(\.\w+)+", event["type"]), 400, "a wrong type")
        _require(datetime.fromisoformat(event["time"]).tzinfo, 400, "time has no zone")
        _require(all(re.fullmatch("[a-z0-9]{1,20}", name) for name in event), 400, "an attribute's name is wrong")
        _require(len(post.raw) < 20_000, 413, "too large")
        return Reply(204)

    def events(self, gate: str) -> list[Json]:
        """Those of one gate, as they were accepted, repeats included."""
        return [event for post in list(self.accepted) if (event := post.body)["data"]["gate"] == gate]

    def states(self, gate: str = "gate") -> list[str]:
        return list({event["id"]: event["data"]["state"] for event in self.events(gate)}.values())


def _nested(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _nested(each)


class Slack(Receiver):
    """An incoming webhook. It also refuses text in which Slack would find a mention or a link."""

    def check(self, post: Post) -> Reply:
        self._limit(post, 1, 1, _RefusedError(429, "rate_limited", {"Retry-After": "1"}))
        message = post.body
        _require(0 < len(message.get("text", "")) <= 4000, 400, "no_text")
        texts = [each for each in _nested(message["blocks"]) if each.get("type") == "mrkdwn"]
        _require(len(message["blocks"]) <= 50 and all(0 < len(e["text"]) <= 3000 for e in texts), 400, "invalid_blocks")
        _require(sum(len(each["text"]) for each in texts) <= 13_000, 400, "msg_blocks_too_long")
        _require(all(each.get("verbatim") for each in texts) and not message.get("link_names"), 400, "it finds links")
        _require(not any("<" in each["text"] for each in (message, *texts)), 400, "it holds a mention or a link")
        _require("://" not in message["text"], 400, "its fallback holds a link")
        return Reply(200, "ok")


class Teams(Receiver):
    """A workflow's trigger. It also refuses a card in which Teams would find Markdown, a mention or a function."""

    def check(self, post: Post) -> Reply:
        self._limit(post, 25, 300, _RefusedError(429, "throttled"))
        _require(len(post.raw) <= 28_000, 413, "Request Entity too large")
        _require("charset=utf-8" in post.headers["content-type"].lower(), 415, "emoji need UTF-8")
        (attachment,) = post.body["attachments"]
        card = attachment["content"]
        _require(post.body["type"] == "message" and attachment["contentUrl"] is None, 400, "a wrong envelope")
        _require(attachment["contentType"] == "application/vnd.microsoft.card.adaptive", 400, "no Adaptive Card")
        _require(card["type"] == "AdaptiveCard" and card["version"] <= "1.4", 400, "it would not be displayed")
        kinds = {each["type"] for each in _nested(card["body"])}
        _require(kinds == {"RichTextBlock", "TextRun"}, 400, "it would be read as Markdown")
        active = re.search(
            rb"<at>|\{\{|entities", json.dumps(card["body"]).encode() + json.dumps(card["msteams"]).encode()
        )
        _require(not active, 400, "it holds a mention or a function")
        return Reply(202)


class CommitStatuses(Receiver):
    """What GitHub and GitLab have in common."""

    def __init__(self) -> None:
        super().__init__()
        # By repository, commit and name: each status that was posted.
        self.statuses: dict[tuple[str, str, str], list[Json]] = {}

    def states(self, commit: str) -> list[str]:
        return [each["state"] for key, posted in list(self.statuses.items()) if key[1] == commit for each in posted]


class GitHub(CommitStatuses):
    """Its API for commit statuses."""

    def check(self, post: Post) -> Reply:
        _require(post.headers.get("user-agent"), 403, "Please make sure your request has a User-Agent header")
        _require(post.headers.get("authorization") == f"Bearer {TOKEN}", 401, '{"message": "Bad credentials"}')
        self._limit(post, 1, 1, _RefusedError(403, '{"message": "You have exceeded a secondary rate limit"}'))
        found = re.fullmatch(r"(?:/api/v3)?/repos/([-\w.]+/[-\w.]+)/statuses/(\w+)", post.path)
        if not found:
            raise _RefusedError(404, '{"message": "Not Found"}')
        status = post.body
        _require(len(found[2]) == 40, 422, "sha must be a 40 character SHA1")
        _require(status["state"] in ("error", "failure", "pending", "success"), 422, "state is not in the list")
        _require(len(status["description"]) <= 140, 422, "description is too long (maximum is 140 characters)")
        _require(len(status["context"]) <= 255, 422, "Context is too long (maximum is 255 characters)")
        _require(max(status["description"] + status["context"]) <= "\uffff", 422, "doesn't accept 4-byte Unicode")
        self.statuses.setdefault((found[1], found[2], status["context"].lower()), []).append(status)
        return Reply(201, "{}")


class GitLab(CommitStatuses):
    """Its API for commit statuses, which refuses a change to the state that a status has."""

    def check(self, post: Post) -> Reply:
        _require(post.headers.get("private-token") == TOKEN, 401, '{"message": "401 Unauthorized"}')
        found = re.fullmatch(r"/api/v4/projects/([^/]+)/statuses/(\w+)", post.path)
        if not found:
            raise _RefusedError(404, '{"error": "404 Not Found"}')
        status = post.body
        _require(status["state"] in ("pending", "running", "success", "failed", "canceled"), 400, "state is invalid")
        _require(max(len(status["description"]), len(status["name"])) <= 255, 400, "is too long")
        posted = self.statuses.setdefault((unquote(found[1]), found[2], status["name"]), [])
        was = posted[-1]["state"] if posted else ""
        repeats = (was, status["state"]) in (("pending", "pending"), ("running", "pending"), ("running", "running"))
        _require(not repeats, 400, f'{{"message": "Cannot transition status via :run from :{was}"}}')
        posted.append(status)
        return Reply(201, "{}")


RECEIVERS: dict[str, type[Receiver]] = {
    "webhook": Webhook,
    "slack": Slack,
    "teams": Teams,
    "github": GitHub,
    "gitlab": GitLab,
}
