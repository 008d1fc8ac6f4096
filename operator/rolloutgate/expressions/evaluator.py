"""Shares one CEL worker among all gates, so that a costly expression delays only its own.

A question passes up to three first-come locks. Its expression's own lock makes expressions take turns, however many
objects each is asked about. The slow lane admits one expression at a time that has not shown itself to be cheap. The
last lock is the worker's. An expression that hits a limit is then answered from memory for a while.
"""

import asyncio
import contextlib
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Self

from rolloutgate.api import limits
from rolloutgate.expressions.process import WorkerProcess
from rolloutgate.expressions.protocol import Answer
from rolloutgate.judge.objects.snapshot import Evaluation

UNAVAILABLE = "the process that evaluates expressions is not running. See the log"

_REMEMBERED = 4096
_CHEAP_SECONDS = 0.02
_FIRST_BACK_OFF_SECONDS = 15
_LAST_BACK_OFF_SECONDS = 240


@dataclass
class _History:
    """What is known of one expression."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    compiled: Answer | None = None
    cheap: bool = False
    # The limit that it last hit, and the size of the object that it hit it on.
    refusal: Answer | None = None
    refused_size: int = 0
    refused_until: float = 0
    back_off: float = _FIRST_BACK_OFF_SECONDS

    def recall(self, body: bytes | None) -> Answer | None:
        if self.compiled and (body is None or self.compiled.error):
            return self.compiled
        # Cost grows with the object. Another gate may use the same expression on much smaller ones, and is not held.
        if body is not None and 2 * len(body) >= self.refused_size and time.monotonic() < self.refused_until:
            return self.refusal
        return None

    def learn(self, body: bytes | None, answer: Answer) -> None:
        if body is None:
            self.compiled = answer
            return
        self.cheap = not answer.fatal and answer.cpu_seconds < _CHEAP_SECONDS
        if answer.fatal:
            self.refusal, self.refused_size, self.refused_until = answer, len(body), time.monotonic() + self.back_off
            self.back_off = min(2 * self.back_off, _LAST_BACK_OFF_SECONDS)


class Evaluator:
    """Safe for any number of concurrent callers on one event loop, and under their cancellation."""

    def __init__(self) -> None:
        self._worker = WorkerProcess()
        self._worker_turn = asyncio.Lock()
        self._slow_lane = asyncio.Lock()
        self._histories: OrderedDict[str, _History] = OrderedDict()
        self._questions: set[asyncio.Task[Answer | None]] = set()
        self._at_worker: object = None
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Ends the worker. Callers that are still waiting are told that it is not running."""
        self._closed = True
        for question in self._questions:
            question.cancel()
        await asyncio.gather(*self._questions, return_exceptions=True)
        await self._worker.stop()

    async def check(self, expression: str) -> str | None:
        """Why the expression does not compile. A worker that cannot run is no such reason: that would fail the gate."""
        answer = await self._ask(expression, None)
        return answer.error if answer and answer.error else None

    async def evaluate(self, expression: str, body: bytes) -> Evaluation:
        """Binds `self` to the JSON in `body`. An error may pass with time, so ask again at the next resync."""
        answer = await self._ask(expression, body)
        return Evaluation(answer.value, answer.error) if answer else Evaluation(None, UNAVAILABLE)

    async def _ask(self, expression: str, body: bytes | None) -> Answer | None:
        if len(expression) > limits.MAX_EXPRESSION_LENGTH:
            return Answer(error=f"it has {len(expression)} characters, and the limit is {limits.MAX_EXPRESSION_LENGTH}")
        history = self._history(expression)
        if (answer := history.recall(body)) or self._closed:
            return answer
        question = asyncio.create_task(self._take_turn(history, expression, body))
        self._questions.add(question)
        question.add_done_callback(self._questions.discard)
        try:
            await asyncio.wait([question])
        finally:
            # Once the worker has a question, its answer must be read, or the next caller would get it.
            if question is not self._at_worker:
                question.cancel()
        return None if question.cancelled() else question.result()

    async def _take_turn(self, history: _History, expression: str, body: bytes | None) -> Answer | None:
        async with history.turn:
            if answer := history.recall(body):
                return answer
            lane = contextlib.nullcontext() if history.cheap or body is None else self._slow_lane
            async with lane, self._worker_turn:
                self._at_worker = asyncio.current_task()
                answer = await self._worker.ask(expression, body)
            if answer:
                history.learn(body, answer)
            return answer

    def _history(self, expression: str) -> _History:
        if expression not in self._histories:
            self._histories[expression] = _History()
            if len(self._histories) > _REMEMBERED:
                self._histories.popitem(last=False)
        self._histories.move_to_end(expression)
        return self._histories[expression]
