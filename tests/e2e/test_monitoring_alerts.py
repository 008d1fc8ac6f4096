"""Every alert under promtool, both firing and staying quiet. Samples are one minute apart."""

import pytest
import yaml

from hack.manifests import CHART
from tests.deploy.rendering import only, render
from tests.e2e.prometheus import promtool_test

ALERTS = yaml.safe_load((CHART / "values.yaml").read_text())["prometheusRule"]["alerts"]


def operator(metric, values, pod="a", job="rolloutgate", **labels):
    pairs = ", ".join(f'{name}="{value}"' for name, value in {"job": job, "instance": pod, **labels}.items())
    return {"series": f"rolloutgate_{metric}{{{pairs}}}", "values": values}


def gate(metric, values, **labels):
    return operator(metric, values, namespace="shop", gate="web", **labels)


def state(name, values, **labels):
    return gate("state", values, state=name, **labels)


def reason(name, values="1x90", **labels):
    return gate("info", values, reason=name, **labels)


def blocked(why, values, **labels):
    return gate("adoption_blocked", values, reason=why, **labels)


def source_up(values, source="default", **labels):
    return operator("check_source_up", values, source=source, **labels)


def waited(values, destination="chat", **labels):
    return operator("notifications_oldest_seconds", values, destination=destination, **labels)


def sent(result, values, destination="chat", **labels):
    return operator("notifications_total", values, destination=destination, result=result, **labels)


def dropped(why, values, **labels):
    return operator("notifications_dropped_total", values, destination="chat", reason=why, **labels)


def started(minute, values, pod="a"):
    return {
        "series": f'process_start_time_seconds{{job="rolloutgate", instance="{pod}"}}',
        "values": values % (minute * 60),
    }


def about_gate(summary, **labels):
    return f"Gate shop/web {summary}", {"namespace": "shop", "gate": "web", **labels}


def about_operator(summary, job="rolloutgate", **labels):
    return f"Operator {job} {summary}", {"job": job, **labels}


LEADER = operator("leader", "1x90")
# Pod a leads until minute 2, nobody does at minute 3, and pod b does from minute 4.
FAILOVER = [operator("leader", "1x2 stale"), operator("leader", "0x3 1x20", pod="b")]
TWO_SHARDS = {"shards": {"default": {"namespaces": ["a"]}, "b": {"namespaces": ["b"]}}}
TEAMS = {"metricLabels": ["example.com/team"]}
NO_LEADER = "has no leader, or is not being scraped"
NOT_ADOPTED = "cannot be made or kept up to date by adoption"
NO_SAMPLES = "gets no samples from source default"
ROLLED_BACK = ". Its release was rolled back"
UNDELIVERED = about_operator("cannot deliver to destination chat", destination="chat")
REJECTED = about_operator("dropped changes for destination chat (Rejected)", destination="chat", reason="Rejected")

# Name: alert, series, {minute: what fires then, or None}, and any chart values.
CASES = {
    "failed, until fixed": (
        "Failed",
        [LEADER, state("Failed", "0 1x4 0x5"), reason("CrashLoop")],
        {1: None, 2: about_gate("has failed (CrashLoop)"), 6: None},
    ),
    "a failed check": (
        "Failed",
        [LEADER, state("Failed", "0 0 1x4"), reason("Verifying", "1 1 stale"), reason("CheckFailed", "_ _ 1x4")],
        {2: None, 3: about_gate("has failed (CheckFailed)")},
    ),
    "a failed release is rolled back": (
        "Failed",
        [LEADER, state("Failed", "1x9"), reason("CrashLoop"), gate("rolled_back", "_x5 1x4")],
        {4: about_gate("has failed (CrashLoop)"), 5: about_gate(f"has failed (CrashLoop){ROLLED_BACK}")},
    ),
    "a passed gate": ("Failed", [LEADER, state("Failed", "0x9"), state("Passed", "1x9")], {9: None}),
    "a deleted gate resolves at once": (
        "Failed",
        [LEADER, state("Failed", "1x4 stale"), reason("ImagePull", "1x4 stale")],
        {4: about_gate("has failed (ImagePull)"), 5: None},
    ),
    "another installation's gate": ("Failed", [state("Failed", "1x9", job="other")], {9: None}),
    "gate labels are carried": (
        "Failed",
        [LEADER, state("Failed", "1x9"), reason("JobFailed"), gate("labels", "1x9", label_example_com_team="pay")],
        {9: about_gate("has failed (JobFailed)", label_example_com_team="pay")},
        TEAMS,
    ),
    "a gate without labels still alerts": ("Failed", [state("Failed", "1x9")], {9: about_gate("has failed")}, TEAMS),
    "a changing reason restarts nothing": (
        "Degraded",
        [LEADER, state("Degraded", "1x9"), reason("CrashLoop", "1x3 stale"), reason("OutOfMemory", "_x4 1x5")],
        {4: None, 5: about_gate("is degraded (OutOfMemory)")},
    ),
    "a failover restarts nothing": (
        "Degraded",
        [*FAILOVER, state("Degraded", "1x2 stale"), state("Degraded", "_x4 1x9", pod="b")],
        {4: None, 5: about_gate("is degraded")},
    ),
    "a dip that heals": ("Degraded", [LEADER, state("Degraded", "1x3 0 1x3 0x3")], {5: None, 8: None}),
    "an hour of progressing": (
        "ProgressingTooLong",
        [LEADER, state("Progressing", "1x90"), reason("RollingOut", "1x29 stale"), reason("Paused", "_x30 1x60")],
        {59: None, 60: about_gate("has been progressing too long (Paused)")},
    ),
    "a check that waits, which no deadline ends": (
        "ProgressingTooLong",
        [LEADER, state("Progressing", "1x90"), reason("CheckUnavailable")],
        {59: None, 60: about_gate("has been progressing too long (CheckUnavailable)")},
    ),
    "a release is rolled back without having failed": (
        "ProgressingTooLong",
        [LEADER, state("Progressing", "1x90"), reason("ReleaseChanged"), gate("rolled_back", "1x90")],
        {59: None, 60: about_gate(f"has been progressing too long (ReleaseChanged){ROLLED_BACK}")},
    ),
    "a suspended gate": ("ProgressingTooLong", [LEADER, state("Progressing", "1x90"), reason("Suspended")], {90: None}),
    "an outage outlasts a hotfix's start": (
        "TargetUnavailable",
        [
            LEADER,
            gate("targets_unavailable", "1x8 0"),
            reason("CrashLoop", "1x5 stale"),
            reason("RollingOut", "_x6 1x4"),
        ],
        {
            5: about_gate("has a target with no available pod (CrashLoop)"),
            7: about_gate("has a target with no available pod (RollingOut)"),
            9: None,
        },
    ),
    "an outage after a rollback": (
        "TargetUnavailable",
        [LEADER, gate("targets_unavailable", "0 1x8"), reason("ImagePull"), gate("rolled_back", "1x9")],
        {5: None, 6: about_gate(f"has a target with no available pod (ImagePull){ROLLED_BACK}")},
    ),
    "a short gap in service": ("TargetUnavailable", [LEADER, gate("targets_unavailable", "0 1 1 0x9")], {6: None}),
    "a passed gate loses its right to read": (
        "TargetUnreadable",
        [LEADER, state("Passed", "1x20"), gate("targets_unreadable", "0 1x12 0x3"), reason("RolloutComplete")],
        {10: None, 11: about_gate("has a target that the operator cannot read (RolloutComplete)"), 14: None},
    ),
    "a role that is replaced": ("TargetUnreadable", [LEADER, gate("targets_unreadable", "0 1 1 0x12")], {11: None}),
    "a name that is taken, until it is free": (
        "AdoptionBlocked",
        [LEADER, blocked("NameClash", "1x16 stale"), reason("RolloutComplete")],
        {14: None, 15: about_gate(f"{NOT_ADOPTED} (NameClash)"), 17: None},
    ),
    "a release with no gate, blocked for one reason and then another": (
        "AdoptionBlocked",
        [LEADER, blocked("TooManyWorkloads", "1x7 stale"), blocked("WriteFailed", "_x8 1x9")],
        {14: None, 15: about_gate(f"{NOT_ADOPTED} (WriteFailed)")},
        TEAMS,
    ),
    "a failover while a release is blocked": (
        "AdoptionBlocked",
        [*FAILOVER, blocked("NameClash", "1x2 stale"), blocked("NameClash", "_x4 1x15", pod="b")],
        {14: None, 15: about_gate(f"{NOT_ADOPTED} (NameClash)")},
    ),
    "a new leader has yet to try the write": (
        "AdoptionBlocked",
        [
            operator("leader", "1x2 stale"),
            operator("leader", "0x2 1x20", pod="b"),
            blocked("WriteFailed", "1x2 stale"),
            blocked("WriteFailed", "_x4 1x15", pod="b"),
        ],
        {14: None, 15: about_gate(f"{NOT_ADOPTED} (WriteFailed)")},
    ),
    "writes that fail now and then": (
        "AdoptionBlocked",
        [LEADER, blocked("WriteFailed", "1x9 stale 1x9 stale")],
        {15: None, 20: None},
    ),
    "no operator": ("OperatorAbsent", [], {4: None, 5: about_operator(NO_LEADER)}),
    "only standbys": ("OperatorAbsent", [operator("leader", "0x9")], {5: about_operator(NO_LEADER)}),
    "one shard of two": ("OperatorAbsent", [LEADER], {5: about_operator(NO_LEADER, "rolloutgate-b")}, TWO_SHARDS),
    "a failover": ("OperatorAbsent", FAILOVER, {3: None, 9: None}),
    "a stale leader": (
        "ViewStale",
        [LEADER, operator("view_stale", "1x6 0")],
        {4: None, 5: about_operator("has a stale view of the cluster"), 7: None},
    ),
    "a stale standby": (
        "ViewStale",
        [LEADER, operator("view_stale", "0x9"), operator("leader", "0x9", "b"), operator("view_stale", "1x9", "b")],
        {9: None},
    ),
    "a broken watch": (
        "WatchFailing",
        [operator("watch_healthy", "1x20", resource="pods"), operator("watch_healthy", "0x20", "b", resource="pods")],
        {14: None, 15: about_operator("cannot watch pods", resource="pods")},
    ),
    "a watch that reconnects": ("WatchFailing", [operator("watch_healthy", "0x9 1 0x9", resource="pods")], {20: None}),
    "half the writes fail": (
        "StatusWritesFailing",
        [operator("status_writes_total", "0+6x20", result=result) for result in ("ok", "error")],
        {9: None, 12: about_operator("fails 50% of its status writes")},
    ),
    "conflicts and a stray error": (
        "StatusWritesFailing",
        [
            operator("status_writes_total", "0+60x20", result="conflict"),
            operator("status_writes_total", "0+1x20", result="error"),
        ],
        {20: None},
    ),
    "an idle operator": ("StatusWritesFailing", [operator("status_writes_total", "3x20", result="error")], {20: None}),
    "a gate that cannot be judged": (
        "ReconcileErrors",
        [operator("reconcile_errors_total", "0+1x20")],
        {14: None, 17: about_operator("keeps failing to judge a gate")},
    ),
    "one error": ("ReconcileErrors", [operator("reconcile_errors_total", "0 1x30")], {9: None, 17: None}),
    "one source of two stays down": (
        "CheckSourceDown",
        [source_up("1x3 0x14 1x5"), source_up("1x24", source="other")],
        {14: None, 16: about_operator(NO_SAMPLES, source="default"), 21: None},
    ),
    "a new leader has yet to ask the source": (
        "CheckSourceDown",
        [source_up("0x4 stale"), source_up("_x5 1 0x9", pod="b")],
        {9: None, 10: about_operator(NO_SAMPLES, source="default")},
    ),
    "a source that restarts": ("CheckSourceDown", [source_up("1x2 0x6 1x9")], {13: None, 15: None}),
    "a source that fails now and then": ("CheckSourceDown", [source_up("1 1 0 " * 7 + "1")], {12: None, 20: None}),
    "one destination of two is down, until it is back": (
        "NotificationsFailing",
        [
            waited("0+60x30 0x9"),
            sent("failed", "0+2x30 60x9"),
            sent("delivered", "0x30 1x9"),
            waited("0x40", "other"),
            sent("delivered", "0+1x40", "other"),
        ],
        {25: None, 26: UNDELIVERED, 34: None},
    ),
    "one gate's change is refused while others get through": (
        "NotificationsFailing",
        [waited("0+60x40"), sent("failed", " ".join(f"{n}x4" for n in range(8))), sent("delivered", "0+5x40")],
        {25: None, 26: UNDELIVERED, 39: UNDELIVERED},
    ),
    "a destination asks for an hour's pause": (
        "NotificationsFailing",
        [waited("0+60x40"), sent("failed", "0 1x39"), sent("delivered", "7x40")],
        {25: None, 26: UNDELIVERED},
    ),
    "a failover while a destination is down": (
        "NotificationsFailing",
        [
            waited("0+60x19 stale"),
            sent("failed", "0+2x19 stale"),
            waited("_x22 1320+60x9", pod="b"),
            sent("failed", "0x21 2+2x9", pod="b"),
        ],
        {25: None, 26: UNDELIVERED},
    ),
    "a long queue at the destination's pace, with a stray failure and a failover": (
        "NotificationsFailing",
        [
            waited("0+60x29 stale"),
            sent("delivered", "0+6x29 stale"),
            sent("failed", "0x14 1x14 stale"),
            waited("_x31 1860+60x29", pod="b"),
            sent("delivered", "0x30 6+6x29", pod="b"),
            sent("failed", "0x60", pod="b"),
        ],
        dict.fromkeys(range(60)),
    ),
    "a quarter of an hour's outage, and the queue that it leaves": (
        "NotificationsFailing",
        [waited("0+60x40"), sent("failed", "0+2x15 30x24"), sent("delivered", "0x15 6+6x24")],
        dict.fromkeys(range(40)),
    ),
    "a change is rejected, and the leader goes": (
        "NotificationsDropped",
        [dropped("Rejected", "0x4 1x4 stale"), dropped("Expired", "0x9 stale"), dropped("Rejected", "0x70", pod="b")],
        {5: None, 6: REJECTED, 60: REJECTED, 66: None},
    ),
    "a new pod drops a change before it is scraped": (
        "NotificationsDropped",
        [dropped("Rejected", "_x5 1x70"), started(5, "_x5 %dx70")],
        {5: None, 6: REJECTED, 66: None},
    ),
    "a drop from long ago": ("NotificationsDropped", [dropped("Expired", "3x9"), started(-90, "%dx9")], {9: None}),
    "a destination is reconfigured": ("NotificationsDropped", [dropped("NotConfigured", "0 4x9")], {9: None}),
}


def expected(rule, summary, labels):
    description = rule["annotations"]["description"]
    for name, value in labels.items():
        description = description.replace(f"{{{{ $labels.{name} }}}}", value)
    annotations = {**rule["annotations"], "summary": summary, "description": description}
    return {"exp_labels": {**labels, **rule["labels"]}, "exp_annotations": annotations}


@pytest.mark.parametrize("case", CASES)
def test_alert(case, tmp_path):
    alert, series, timeline, values = (*CASES[case], {})[:4]
    spec = only(render({"prometheusRule": {"enabled": True}, **values}), "PrometheusRule")["spec"]
    (rule,) = [rule for group in spec["groups"] for rule in group["rules"] if rule["alert"] == f"RolloutGate{alert}"]
    checks = [
        {"eval_time": f"{minute}m", "alertname": rule["alert"], "exp_alerts": [expected(rule, *fires)] if fires else []}
        for minute, fires in timeline.items()
    ]
    promtool_test(tmp_path, series, spec, alert_rule_test=checks)


def test_every_alert_has_a_case_that_fires_and_one_that_never_does():
    for fires in (True, False):
        assert {f"RolloutGate{case[0]}" for case in CASES.values() if any(case[2].values()) == fires} == set(ALERTS)
