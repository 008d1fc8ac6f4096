"""The soak's webhook: its faults, and whether it heard of every change of state, in order."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from hack.api import Json
from hack.receivers import KEY, Post, Reply, Webhook
from hack.soak.chaos import Chaos
from hack.soak.review import Span, clock
from hack.world import Verdict

_UP_SECONDS, _DOWN_SECONDS = (10, 30), (5, 40)
# Longer than the operator waits for an answer.
_HANG_SECONDS = 18


def destination(folder: Path, webhook: Webhook) -> Json:
    (key_file := folder / "signing-key").write_text(KEY)
    states = ["Progressing", "Passed", "Failed", "Degraded"]
    return {"name": "soak", "type": "webhook", "url": webhook.url, "signingKeyFile": str(key_file), "states": states}


def break_receiver(webhook: Webhook, chaos: Chaos, seed: int) -> None:
    """Goes on until `chaos` has had enough, and adds to its record of faults."""
    dice = random.Random(f"receiver faults {seed}")

    def hang(_: Post) -> Reply:
        time.sleep(_HANG_SECONDS)
        return Reply(504)

    deck: dict[str, Callable[[Post], Reply | None] | None] = {
        "receiver down": lambda _: Reply(503),
        "receiver throttling": lambda _: Reply(429, headers={"Retry-After": "5"}),
        "receiver flaky": lambda _: Reply(500) if random.random() < 0.5 else None,
        "receiver hanging": hang,
        "receiver's replies lost": None,
    }
    working = webhook.intercept
    while True:
        for name in dice.sample(list(deck), len(deck)):
            if chaos.enough.wait(dice.uniform(*_UP_SECONDS)):
                return
            began, tried = time.time(), len(webhook.tried)
            print(f"{clock(began)} {name}", flush=True)
            webhook.intercept, webhook.loses_replies = deck[name] or working, deck[name] is None
            chaos.enough.wait(dice.uniform(*_DOWN_SECONDS))
            webhook.intercept, webhook.loses_replies = working, False
            chaos.dealt[name] += len(webhook.tried) > tried
            chaos.faults.append(Span(name, began, time.time()))


def problems(shown: Sequence[Verdict], events: Sequence[Json]) -> Iterator[str]:
    """`events` are one gate's, as they arrived. A repeat may follow only the event that it repeats.

    The soak's watch can miss statuses, so each event's `previousState` is held against the event before it too.
    """
    runs = [list(run) for _, run in groupby(events, key=lambda event: event["id"])]
    if any(each != run[0] for run in runs for each in run):
        yield "two events with one id differ"
    if len({run[0]["id"] for run in runs}) < len(runs):
        yield "an event was repeated after a later one"
    told: list[Json] = [run[0]["data"] for run in runs]
    nothing: Json = {"state": "", "attempt": 0}
    for before, after in pairwise([nothing, *told]):
        if after["previousState"] != before["state"] or after["attempt"] < before["attempt"]:
            yield f"{after['state']} in attempt {after['attempt']} did not follow {before['state'] or 'nothing'}"
    changes = [next(run) for _, run in groupby(shown, key=lambda each: each.state)]
    remaining = iter(data["state"] for data in told)
    for change in changes:
        if change.state not in remaining:
            yield f"the webhook never heard of {change.state} in attempt {change.status['attempt']['number']}"
            return
