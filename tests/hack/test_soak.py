"""The soak's own judgement: it must catch each kind of wrong verdict, and blame a late node only where one was."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from hack.objects import workload
from hack.simnode.lateness import SlowReport
from hack.simnode.nodes import timestamp
from hack.simnode.worker import PodWorker, with_status
from hack.soak import notifications, plan
from hack.soak.oracle import Claim, objection
from hack.soak.plan import CHECK_FAILS, STALLS, Behaviour, Release
from hack.soak.record import Gap, sighting
from hack.soak.review import Evidence, Span, is_late, review, timeline
from hack.soak.samples import longest_unavailable
from hack.world import Verdict

T0 = 1_800_000_000
CONFIG = {"envFrom": [{"configMapRef": {"name": "nowhere"}}]}


def release(script, reason="", kind="Deployment", replicas=1, number=1):
    return Release(kind, "app", number, replicas, Behaviour(script, reason), gate_first=True)


def version(second):
    """A resourceVersion of 19 digits that grows with time."""
    return 1763 * 10**15 + round(second * 1000)


def played(of, name="a", born=0, bound=None, silent_from=100, container=None):
    """The record of one pod on the simulated node, which reports nothing from `silent_from` on."""
    pod = workload("Pod", name, image=of.image, container=container)
    pod["spec"]["restartPolicy"] = "Never" if of.kind == "Job" else "Always"
    pod["metadata"] |= {"uid": name, "namespace": "soak", "creationTimestamp": timestamp(T0 + born)}
    pod["status"] = {"phase": "Pending"}

    def seen(now):
        stamps = {"resourceVersion": str(version(now - T0)), "managedFields": [{"time": timestamp(now)}]}
        return sighting({**pod, "metadata": pod["metadata"] | stamps}, now)

    record, worker = [seen(T0 + born)], PodWorker(pod, "10.0.0.1", lambda *_: None)
    now = T0 + (born if bound is None else bound) + 0.01
    while now < T0 + silent_from:
        wake = worker.advance(pod, now).wake
        while status := worker.next_status(now):
            pod = with_status(pod, status)
            worker.reported()
            record.append(seen(now))
        now = wake
    return record


def objects(of, verdict, at, *pods, lands=None, began=0):
    state, _, reason = verdict.partition("/")
    record = sorted((each for pod in pods or [played(of)] for each in pod), key=lambda each: each.version)
    return objection(Claim(state, reason, version(lands or at), T0 + began, T0 + at, T0 + at), of, record)


@pytest.mark.parametrize(
    ("script", "kind", "verdict", "at", "complaint"),
    [
        ("healthy", "Deployment", "Passed", 5.1, None),
        ("healthy", "Deployment", "Passed", 4.9, "0 of 1 pods had been ready for 5 s"),
        ("healthy", "DaemonSet", "Passed", 9, "1 of 3 pods"),
        ("slow6", "Pod", "Passed", 10, "0 of 1"),
        ("slow6", "Pod", "Passed", 11.1, None),
        ("flaky1", "Deployment", "Passed", 5.1, "0 of 1"),
        ("flaky1", "Deployment", "Passed", 13, "0 of 1"),
        ("flaky1-times2", "Deployment", "Passed", 17.5, "0 of 1"),
        ("flaky1-times2", "Deployment", "Passed", 18.6, None),
        ("succeed8", "Job", "Passed", 7, "no pod of the Job had succeeded"),
        ("succeed8", "Job", "Passed", 8.1, None),
        ("fail2", "Job", "Failed/JobFailed", 1, "no pod of the Job had failed"),
        ("fail2", "Job", "Failed/JobFailed", 2.1, None),
        ("crash", "Deployment", "Failed/CrashLoop", 8.5, None),
        ("crash", "Deployment", "Failed/CrashLoop", 7, "younger than the grace period"),
        ("crash4", "Deployment", "Failed/CrashLoop", 9, "CrashLoop had lasted at most 5.0 s"),
        ("crash", "Deployment", "Failed/OutOfMemory", 9, "no pod showed OutOfMemory"),
        ("oom", "Deployment", "Failed/OutOfMemory", 9, None),
        ("flaky1", "Deployment", "Failed/CrashLoop", 10.6, None),
        ("crash-times1", "Deployment", "Failed/CrashLoop", 9, "no pod showed CrashLoop"),
        ("healthy", "Deployment", "Degraded/Unavailable", 30, "no pod showed Unavailable"),
        ("absent", "Job", "Failed/ImagePull", 8.1, None),
        ("throttled", "Job", "Failed/ImagePull", 30, "no pod showed ImagePull"),
        ("bad!name", "Pod", "Failed/InvalidImage", 0.1, None),
        ("healthy", "Deployment", "Failed/FailedCreate", 9, "a pod had been created"),
        ("unready", "Deployment", f"Failed/{STALLS}", 45.1, None),
        ("throttled", "Job", f"Failed/{STALLS}", 45.1, None),
        ("unready", "Deployment", f"Failed/{STALLS}", 44, "no progress for at most 44.0 s"),
        ("healthy", "Deployment", f"Failed/{STALLS}", 46, "all pods were ready"),
        ("forever", "Job", f"Failed/{STALLS}", 46, "the Job's pod had started"),
        ("crash", "Deployment", f"Failed/{STALLS}", 46, "had shown CrashLoop"),
        ("absent", "Job", f"Failed/{STALLS}", 46, "had shown ImagePull"),
    ],
)
def test_a_verdict_is_held_against_the_record(script, kind, verdict, at, complaint):
    found = objects(release(script, kind=kind), verdict, at)
    assert found is None if complaint is None else complaint in found


def test_a_missing_config_map_and_missing_pods_justify_their_failures():
    of = release("config")
    assert objects(of, "Failed/ConfigError", 8.1, played(of, container=CONFIG)) is None
    assert objects(of, "Failed/FailedCreate", 8.1, []) is None


def test_a_pass_needs_every_pod_and_none_of_an_earlier_release():
    old, new = release("healthy"), release("healthy", replicas=2, number=2)
    first, second, earlier = played(new), played(new, "b", born=3), played(old, "old")
    assert "1 of 2" in objects(new, "Passed", 6, first, second)
    assert "1 of 2" in objects(new, "Passed", 9, first, earlier)
    assert "pod old of an earlier release" in objects(new, "Passed", 9, first, second, earlier)
    leaving = replace(earlier[-1], phase="Terminating", version=version(8), received=T0 + 8)
    assert objects(new, "Passed", 9, first, second, [*earlier, leaving]) is None


def test_two_pods_that_each_crash_once_are_no_loop():
    of = release("crash-times1", replicas=2)
    assert "had lasted at most" in objects(of, "Failed/CrashLoop", 9.4, played(of), played(of, "b", bound=9))


def test_a_new_pod_is_progress():
    of = release("unready", replicas=2)
    assert "at most 16.0 s" in objects(of, f"Failed/{STALLS}", 46, played(of), played(of, "b", born=30))


def test_a_write_that_was_held_up_is_judged_as_of_its_decision():
    of = release("flaky7")
    assert objects(of, "Passed", 5.1, lands=9) is None
    assert objects(of, "Passed", 11)


def test_what_was_written_after_a_verdict_does_not_justify_it():
    of = release("bad!name")
    record = [replace(each, received=T0) for each in played(of, bound=2)]
    assert objects(of, "Failed/InvalidImage", 1, record) == "no pod showed InvalidImage"


def shown(verdict, at, number=1, completed=None):
    state, _, reason = verdict.partition("/")
    attempt = {"number": number, "startTime": timestamp(T0)}
    if state != "Progressing":
        attempt["completionTime"] = datetime.fromtimestamp(T0 + (completed or at), UTC).isoformat()
    gate = {
        "metadata": {"uid": "gate", "resourceVersion": str(version(at))},
        "spec": {"release": "1"},
        "status": {"attempt": attempt, "metrics": {"attemptsPassed": 0, "attemptsFailed": 0}},
    }
    return Verdict(state, reason, "a message", 1, T0 + at, gate)


def evidence(of, pods, *verdicts, **more):
    return Evidence([of], [T0], [shown("Progressing/RollingOut", 0), *verdicts], pods, **more)


def late(changed, until):
    return [SlowReport("a", "app", T0 + changed, T0 + until)]


FLAKY, ONCE, ABSENT = release("flaky1", "CrashLoop"), release("crash-times1"), release("absent", "ImagePull")
OFF_PLAN = {
    "wrong pass": (FLAKY, played(FLAKY, silent_from=0.5), shown("Passed/RolloutComplete", 5.1)),
    "false failure": (ONCE, played(ONCE, silent_from=0.5), shown("Failed/CrashLoop", 8.5)),
    "deadline for a cause": (ABSENT, played(ABSENT, bound=43), shown(f"Failed/{STALLS}", 45.1)),
}


@pytest.mark.parametrize("case", OFF_PLAN)
def test_only_a_node_that_was_late_before_the_verdict_excuses_it(case):
    for reports, problems in (([], 1), (late(50, 60), 1), (late(-9, -1), 1), (late(1, 44), 0)):
        found = review(evidence(*OFF_PLAN[case], late=reports))
        assert (len(found.problems), len(found.excused)) == (problems, 1 - problems)


def test_a_late_node_excuses_nothing_that_the_record_contradicts():
    found = review(evidence(FLAKY, played(FLAKY), shown("Passed/RolloutComplete", 5.1), late=late(0, 4)))
    assert ["does not justify" in each for each in found.problems] == [True, False]
    assert not found.excused


def test_the_planned_verdict_is_a_problem_if_it_comes_too_soon():
    record = played(ABSENT, bound=5)
    (problem,) = review(evidence(ABSENT, record, shown("Failed/ImagePull", 9))).problems
    assert "ImagePull had lasted at most 4.0 s" in problem
    assert not review(evidence(ABSENT, record, shown("Failed/ImagePull", 13.1))).problems


def test_a_failure_that_changes_its_reason_is_a_new_verdict():
    verdicts = shown("Failed/ImagePull", 9), shown("Failed/ImagePull", 12, completed=9)
    found = review(evidence(ABSENT, played(ABSENT), *verdicts, shown("Failed/CrashLoop", 20, completed=9)))
    assert found.justified == 1
    assert "no pod showed CrashLoop" in found.problems[0]


def test_in_a_gap_of_the_record_only_the_plan_counts():
    more = {"gaps": [Gap(version(0), T0, T0 + 20)], "late": late(0, 9)}
    found = review(evidence(ONCE, [], shown("Passed/RolloutComplete", 9), **more))
    assert (found.problems, found.unrecorded) == ([], 1)
    assert review(evidence(FLAKY, [], shown("Passed/RolloutComplete", 9), **more)).problems
    assert review(evidence(ONCE, [], shown("Passed/RolloutComplete", 30), **more)).problems


@pytest.mark.parametrize(
    ("changed", "reported", "verdict"),
    [(0, 2.9, False), (0, 3.1, True), (99, 129, False), (110, 131, True), (90, 121, True), (140, 144, True)],
)
def test_the_node_has_ten_seconds_after_an_outage_and_otherwise_three(changed, reported, verdict):
    assert is_late(SlowReport("a", "app", changed, reported), [Span("down", 100, 120)]) is verdict


def test_a_problem_is_printed_with_the_record_in_the_order_of_writing():
    of, pods, verdict = OFF_PLAN["wrong pass"]
    faults = [Span("cut off", T0 + 2, T0 + 4), Span("429", T0 + 90, T0 + 95)]
    lines = timeline(evidence(of, pods, verdict, late=late(1, 9)), faults).splitlines()
    assert [line.split()[1] for line in lines] == ["APPLY", "pod", "GATE", "pod", "LATE", "FAULT", "GATE"]
    assert lines[3].endswith("pod a (1-flaky1) Running, ready: app running at 08:00:00, 0 restarts")


GOOD = replace(release("healthy"), checked=True)
ERRING = replace(release("errors", CHECK_FAILS), checked=True)
PASSED, FAILED, SAMPLING = "Passed/RolloutComplete", f"Failed/{CHECK_FAILS}", "Progressing/Verifying"
FOUR = (6, 8, 10, 12)


def sampled(verdict, at, good=(), bad=(), number=1, **row):
    """A status with a check whose samples were taken at these seconds."""
    found = shown(verdict, at, number)
    recent = [{"time": timestamp(T0 + each), "good": each in good} for each in sorted((*good, *bad))]
    found.gate["status"]["checks"] = [{"good": len(good), "bad": len(bad), "recent": recent, **row}]
    return found


@pytest.mark.parametrize(
    ("of", "status", "complaints"),
    [
        (GOOD, sampled(PASSED, 12, good=FOUR), []),
        (ERRING, sampled(FAILED, 12, bad=FOUR), []),
        (GOOD, sampled("Progressing/CheckUnavailable", 90, good=(6,)), []),
        (ERRING, sampled(PASSED, 12, good=FOUR), ["its pods served errors", "wanted Failed", "a good sample", "0 bad"]),
        (GOOD, sampled(FAILED, 12, bad=FOUR), ["served no errors", "wanted Passed", "a bad sample", "0 good"]),
        (GOOD, sampled(f"Failed/{STALLS}", 60), ["all pods were ready", "wanted Passed"]),
        (ERRING, sampled(f"Failed/{STALLS}", 60), ["all pods were ready", "wanted Failed CheckFailed"]),
        (ERRING, sampled(FAILED, 4, bad=(-2, 0, 2, 4)), ["0 of 1 pods had been ready"]),
        (GOOD, sampled(SAMPLING, 8, bad=(6,)), ["a bad sample was counted"]),
        (ERRING, sampled(SAMPLING, 8, good=(6,)), ["a good sample was counted"]),
        (GOOD, shown(PASSED, 12), ["Passed with 0 good samples"]),
        (GOOD, sampled(PASSED, 12, good=FOUR[:3]), ["Passed with 3 good samples"]),
        (ERRING, sampled(FAILED, 12, bad=FOUR[:3]), ["Failed with 3 bad samples"]),
        (ERRING, sampled(SAMPLING, 14, bad=(*FOUR, 14)), ["Progressing with 5 bad samples"]),
        (GOOD, sampled(SAMPLING, 8, good=(6, 6)), ["one for each period"]),
        (GOOD, sampled(SAMPLING, 8, good=(6, 7)), ["one for each period"]),
        (GOOD, sampled(SAMPLING, 8, good=(6,), recent=[]), ["one for each period"]),
    ],
)
@pytest.mark.parametrize("reports", [[], late(0, 3.5)], ids=["on time", "a late node excuses nothing"])
def test_a_check_has_a_known_answer(of, status, complaints, reports):
    problems = review(evidence(of, played(of), status, late=reports)).problems
    assert len(problems) == len(complaints), problems
    assert all(complaint in problem for complaint, problem in zip(complaints, problems, strict=True)), problems


@pytest.mark.parametrize(
    ("of", "after", "lost"),
    [
        (GOOD, sampled(SAMPLING, 11, good=(6, 8)), False),
        (GOOD, sampled(SAMPLING, 11, good=(6, 8, 10)), False),
        (GOOD, sampled(SAMPLING, 11, good=(6,)), True),
        (GOOD, sampled(SAMPLING, 11, good=(6, 10)), True),
        (GOOD, sampled("Progressing/Stabilizing", 11), True),
        (ERRING, sampled(SAMPLING, 11, bad=(10,)), True),
        (replace(GOOD, behaviour=Behaviour("flaky9")), sampled("Progressing/CrashLoop", 11), False),
        (replace(GOOD, behaviour=Behaviour("flaky12")), sampled("Progressing/CrashLoop", 11), True),
    ],
)
def test_samples_go_back_only_after_a_pod_has_lost_its_readiness(of, after, lost):
    before = sampled(SAMPLING, 8, **{"bad" if of.serves_errors else "good": (6, 8)})
    problems = review(evidence(of, played(of), before, after)).problems
    assert ["counted samples were lost" in each for each in problems] == [True] * lost


def test_the_next_release_and_a_new_attempt_start_the_samples_again():
    before, after = sampled(SAMPLING, 8, good=(6, 8)), sampled("Progressing/RollingOut", 11)
    known = replace(evidence(GOOD, played(GOOD), before, after), releases=[GOOD, replace(GOOD, number=2)])
    assert not review(replace(known, applied=[T0, T0 + 10])).problems
    assert review(replace(known, applied=[T0, T0 + 12])).problems
    again = sampled("Progressing/RollingOut", 11, number=2)
    again.gate["status"]["history"] = [{"number": 1}]
    assert not review(evidence(GOOD, played(GOOD), before, again)).problems


def test_the_longest_wait_for_the_source_is_measured_to_its_end():
    down = "Progressing/CheckUnavailable"
    statuses = [(SAMPLING, 0), (down, 2), (SAMPLING, 9), (down, 20), (down, 30), (SAMPLING, 70), (PASSED, 99)]
    assert longest_unavailable([shown(*each) for each in statuses]) == 50


def test_the_plan_has_good_releases_with_checks_after_ones_that_serve_errors():
    apps = list(plan.apps(1, 200))
    assert all(each.checked for app in apps for each in app if each.serves_errors)
    after_errors = {b.kind for app in apps for a, b in pairwise(app) if a.serves_errors and b.state == "Passed"}
    assert after_errors >= {"Deployment", "StatefulSet"}
    assert not any(each.checked or each.serves_errors for app in plan.apps(1, 200, checks=False) for each in app)


def test_a_seed_fixes_the_plan():
    assert list(plan.apps(7, 50)) == list(plan.apps(7, 50)) != list(plan.apps(8, 50))


def heard(*changes):
    """Each is an id, a state and the state before."""
    return [{"id": name, "data": {"state": state, "previousState": was, "attempt": 1}} for name, state, was in changes]


FIRST, SECOND, THIRD = ("a", "Progressing", ""), ("b", "Failed", "Progressing"), ("c", "Passed", "Failed")


@pytest.mark.parametrize(
    ("events", "problem"),
    [
        (heard(FIRST, SECOND, SECOND, THIRD), None),
        (heard(FIRST, SECOND, FIRST, THIRD), "repeated after a later one"),
        (heard(FIRST, THIRD, SECOND), "did not follow"),
        (heard(FIRST, SECOND), "never heard of Passed"),
        (heard(FIRST, SECOND, ("b", "Passed", "Failed"), THIRD), "one id differ"),
    ],
)
def test_a_change_of_state_that_is_lost_or_out_of_order_is_a_problem(events, problem):
    shown = [
        Verdict(state, gate={"status": {"attempt": {"number": 1}}}) for _, state, _ in (FIRST, FIRST, SECOND, THIRD)
    ]
    found = list(notifications.problems(shown, events))
    assert problem in found[0] if problem else found == []
