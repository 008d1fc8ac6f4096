"""The order of checks, expressions, and custom kinds over time."""

import pytest

from rolloutgate.judge.objects.snapshot import Evaluation, Evidence
from tests.judge.objects import WIDGET, condition, deployment, expect, stamp, target, widget
from tests.judge.replicas import crashing, ready, waiting
from tests.judge.scene import Scene, record_of

READY = condition("Ready")
YES, NO, ERROR = Evaluation(True), Evaluation(False), Evaluation(None, "no such key")


@pytest.mark.parametrize(
    ("deleted", "expected", "observed", "reason"),
    [
        (stamp(0), 3, 1, "Terminating"),
        (None, 3, 1, "AwaitingRelease"),
        (None, 2, 1, "GenerationNotObserved"),
        (None, 2, 2, "CrashLoop"),
    ],
)
def test_order(deleted, expected, observed, reason):
    objects = deployment(crashing(), metadata={"deletionTimestamp": deleted}, status={"observedGeneration": observed})
    assert Scene(objects, target(expect=expect(expected))).status.reason == reason


@pytest.mark.parametrize(
    ("objects", "verdict"),
    [
        (widget(READY), "Passed/RolloutComplete"),
        (widget(READY, observed="1"), "Passed/RolloutComplete"),
        (widget(READY, generation=2), "Progressing/GenerationNotObserved"),
        (widget(condition("Stalled"), generation=2), "Progressing/GenerationNotObserved"),
        (widget(READY, observed=None), "Passed/GenerationUnverified"),
        (widget(), "Progressing/NoStatus"),
        (widget(condition("Synced")), "Progressing/NoReadinessRule"),
        (widget(condition("Ready", False)), "Progressing/ConditionNotMet"),
        (widget(READY, condition("Stalled")), "Failed/TargetFailed"),
    ],
)
def test_custom_kind(objects, verdict):
    assert Scene(objects, WIDGET).until(100) == verdict


def test_a_status_that_names_no_generation_is_doubted_after_each_change():
    scene = Scene(widget(READY, observed=None), WIDGET)
    scene.see(widget(READY, generation=2, observed=None), at=100)
    scene.until(200)
    waits, passes = "Progressing/Stabilizing", "Passed/GenerationUnverified"
    assert scene.timeline == [(0, waits), (10, passes), (100, waits), (110, passes)]


@pytest.mark.parametrize(("last_write", "passes"), [(5, 16), (200, 70)])
def test_other_writes_prolong_that_doubt_but_not_for_ever(last_write, passes):
    scene = Scene(widget(READY, observed=None), WIDGET)
    for second in range(5, last_write + 1, 5):
        scene.see(widget(READY, observed=None, metadata={"managedFields": [{"time": stamp(second)}]}), at=second)
    scene.until(300)
    assert scene.timeline[1:] == [(passes, "Passed/GenerationUnverified")]


@pytest.mark.parametrize(
    ("objects", "answers", "verdict"),
    [
        (widget(condition("Ready", False)), {"readyWhen": YES}, "Passed/RolloutComplete"),
        (widget(READY), {"readyWhen": NO}, "Progressing/ConditionNotMet"),
        (widget(READY), {"readyWhen": ERROR}, "Progressing/ConditionNotMet"),
        (widget(READY), {"readyWhen": None}, "Progressing/ConditionNotMet"),
        (widget(READY, generation=2), {"readyWhen": YES}, "Progressing/GenerationNotObserved"),
        (widget(READY, generation=2), {"failedWhen": YES}, "Progressing/GenerationNotObserved"),
        (widget(READY), {"failedWhen": YES, "readyWhen": YES}, "Failed/TargetFailed"),
        (widget(READY), {"failedWhen": NO}, "Passed/RolloutComplete"),
        (widget(READY), {"failedWhen": ERROR}, "Progressing/ConditionNotMet"),
        (widget(condition("Stalled")), {"failedWhen": ERROR}, "Failed/TargetFailed"),
        (deployment(ready(), waiting()), {"readyWhen": YES}, "Passed/RolloutComplete"),
        (deployment(crashing()), {"readyWhen": YES}, "Failed/CrashLoop"),
    ],
)
def test_expressions(objects, answers, verdict):
    key = record_of(objects[0]).meta.key
    entry = target(key.kind.name, apiVersion=key.kind.api_version, **{field: field for field in answers})
    scene = Scene(objects, entry, evidence=Evidence(evaluations={(key, f): a for f, a in answers.items() if a}))
    assert scene.until(100) == verdict
    assert ("no such key" in scene.status.message) == (ERROR in answers.values() and scene.status.state != "Failed")


def behind(*conditions, spec_at=0, status_at=0, generation=2):
    written = [{"time": stamp(spec_at)}, {"time": stamp(status_at), "subresource": "status"}]
    return widget(*conditions, generation=generation, metadata={"managedFields": written})


@pytest.mark.parametrize("rule", ["failedWhen", "its own"])
@pytest.mark.parametrize(
    ("conditions", "status_at", "verdict"),
    [
        ([READY], -5, "Progressing/GenerationNotObserved"),
        ([READY], 0, "Progressing/GenerationNotObserved"),
        ([READY], 1, "Failed/TargetFailed"),
        ([READY, condition("Synced", False, observedGeneration=2)], 0, "Failed/TargetFailed"),
    ],
)
def test_a_failure_is_heard_without_observed_generation_only_if_it_is_newer_than_the_spec(
    rule, conditions, status_at, verdict
):
    objects = behind(*conditions, *[condition("Failed", at=0)] * (rule == "its own"), status_at=status_at)
    evidence = Evidence(evaluations={(record_of(objects[0]).meta.key, "x"): YES})
    assert (
        Scene(objects, WIDGET | ({rule: "x"} if rule == "failedWhen" else {}), evidence=evidence).until(100) == verdict
    )


def test_within_one_second_the_order_of_the_writes_decides():
    failed = condition("Failed", at=0)
    scene = Scene(behind(failed, generation=1), WIDGET)
    scene.see(behind(failed))
    assert scene.until(50) == "Progressing/GenerationNotObserved"
    scene.see(behind(failed | {"message": "again"}))
    scene.see(behind(failed | {"message": "again"}))
    assert scene.until(110) == "Failed/TargetFailed"
    scene.see(behind(failed | {"message": "again"}, generation=3))
    assert scene.until(300) == "Progressing/GenerationNotObserved"


def test_a_newer_status_that_is_behind_never_passes_and_says_what_it_waits_for():
    objects = behind(READY, condition("Synced", False, message="size is refused"), status_at=1)
    evidence = Evidence(evaluations={(record_of(objects[0]).meta.key, "x"): YES})
    scene = Scene(objects, WIDGET | {"readyWhen": "x"}, evidence=evidence)
    assert (scene.until(100), "size is refused" in scene.status.message) == ("Progressing/GenerationNotObserved", True)


def test_the_previous_specs_failure_is_not_heard_because_something_else_was_written():
    assert Scene(behind(condition("Failed"), status_at=1), WIDGET).until(100) == "Progressing/GenerationNotObserved"
    objects = behind(condition("Failed"), condition("Reconciling", at=1), status_at=1)
    evidence = Evidence(evaluations={(record_of(objects[0]).meta.key, "x"): YES})
    scene = Scene(objects, WIDGET | {"failedWhen": "x"}, evidence=evidence)
    assert scene.until(100) == "Progressing/GenerationNotObserved"
