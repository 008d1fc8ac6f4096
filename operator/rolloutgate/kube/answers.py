"""What one gate's expressions say of its objects, kept for as long as each object stays as it is."""

import time
from collections.abc import Mapping, Set
from typing import NamedTuple

import msgspec

from rolloutgate.api.kinds import Key
from rolloutgate.api.versions import Version, version_of
from rolloutgate.judge.fields import Json
from rolloutgate.judge.records import Record
from rolloutgate.judge.snapshot import Evaluation, Evidence
from rolloutgate.kube import live
from rolloutgate.kube.view import View

# An expression that gave no answer may have met a limit or a dead worker, so it is asked again.
RETRY_SECONDS = 30
_LOST = Evaluation(None, "the object was deleted before it could be read")


class _Answer(NamedTuple):
    version: Version
    evaluation: Evaluation
    good_until: float


class Answers:
    def __init__(self, view: View) -> None:
        self._view = view
        self._wanted: Mapping[Key, Set[str]] = {}
        self._answers: dict[tuple[Key, str], _Answer] = {}
        # Whole objects from watch events, until they have been evaluated. They spare a read.
        self._bodies: dict[Key, Json] = {}

    @property
    def incomplete(self) -> bool:
        return any(answer.evaluation.value is None for answer in self._answers.values())

    def object_changed(self, key: Key, body: Json | None) -> None:
        if body is not None and key in self._wanted:
            self._bodies[key] = body

    async def fill(self, evidence: Evidence, expressions: Set[str], wanted: Mapping[Key, Set[str]]) -> bool:
        """Returns whether all was known already. If not, objects may have changed meanwhile: ask again."""
        self._wanted = wanted
        self._answers = {pair: each for pair, each in self._answers.items() if pair[1] in wanted.get(pair[0], ())}
        self._bodies = {key: body for key, body in self._bodies.items() if key in wanted}
        evidence.compile_errors, evidence.evaluations = {}, {}
        for expression in expressions:
            if error := await self._view.evaluator.check(expression):
                evidence.compile_errors[expression] = error
        if evidence.compile_errors:
            return True
        known = True
        for key, asked in wanted.items():
            departed = evidence.departed.get(key)
            record = self._view.store.get(key) or (departed.record if departed else None)
            if record is None:
                known = False
            elif missing := [each for each in asked if not self._is_current(record, each)]:
                known = False
                await self._evaluate(record, missing)
        evidence.evaluations = {pair: answer.evaluation for pair, answer in self._answers.items()}
        return known

    def _is_current(self, record: Record, expression: str) -> bool:
        answer = self._answers.get((record.meta.key, expression))
        return answer is not None and answer.version == record.meta.version and time.monotonic() < answer.good_until

    async def _evaluate(self, record: Record, expressions: list[str]) -> None:
        key = record.meta.key
        body = self._bodies.pop(key, None)
        if body is None or version_of(body) != record.meta.version:
            body = await live.read(self._view, key)
            self._bodies.pop(key, None)
        encoded = msgspec.json.encode(body)
        for expression in expressions:
            evaluation = await self._view.evaluator.evaluate(expression, encoded) if body else _LOST
            lasts = RETRY_SECONDS - 1 if evaluation.value is None else float("inf")
            version = version_of(body) if body else record.meta.version
            self._answers[key, expression] = _Answer(version, evaluation, time.monotonic() + lasts)
