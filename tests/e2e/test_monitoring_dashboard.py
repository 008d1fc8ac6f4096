"""The dashboard's figures about releases under promtool, against known answers.

Samples are one minute apart, and the time range is from minute 10 to minute 20.
"""

import pytest

from tests.e2e.prometheus import dashboard_queries, promtool_test


def gate(name="web", *, team="pay", present="1x20", began=0, pod="a", job="rolloutgate", namespace="shop", **counts):
    """One instance's series for a gate. A `team` of None is an operator without --metric-labels."""

    def series(metric, values, **labels):
        labels = {"job": job, "instance": pod, "namespace": namespace, "gate": name, **labels}
        pairs = ", ".join(f'{key}="{value}"' for key, value in labels.items() if value)
        return {"series": f"rolloutgate_{metric}{{{pairs}}}", "values": values}

    def constant(value):
        return " ".join(f"{value}{word[1:]}" if word[0] == "1" else word for word in present.split())

    return [
        series("targets", present),
        series("attempt_start_timestamp_seconds", constant(began * 60)),
        *([] if team is None else [series("labels", present, label_team=team, label_tier="front")]),
        series("releases_total", counts.get("passed", constant(0)), outcome="Passed"),
        series("releases_total", counts.get("failed", constant(0)), outcome="Failed"),
        series("releases_reverted_total", counts.get("reverted", constant(0))),
        series("recoveries_total", counts.get("recoveries", constant(0))),
        series("recovery_seconds_total", counts.get("seconds", constant(0))),
    ]


# Name: gates, {team: (releases, change failure rate, mean recovery time)}, and any variables. None is no answer.
CASES = {
    "only what happened in the range counts": (
        [
            gate(
                passed="5x4 7x6 8x3 10x4",
                failed="2x4 3x9 4x5",
                reverted="1x17 2x2",
                recoveries="3x15 4x2 5x1",
                seconds="900x15 960x2 1080x1",
            )
        ],
        {"pay": (4, 0.5, 90)},
    ),
    "a quiet team": (
        [gate(passed="9x20", failed="4x20", recoveries="4x20", seconds="80x20")],
        {"pay": (0, None, None)},
    ),
    "a failover, with a failure and its recovery before the new leader is scraped": (
        [
            gate(present="1x13 stale", passed="40x11 41x1 stale", failed="7x13 stale", recoveries="7x13 stale"),
            gate(
                pod="b",
                present="_x16 1x4",
                passed="_x16 42x2 43x1",
                failed="_x16 8x4",
                recoveries="_x16 8x4",
                seconds="_x16 30x4",
            ),
        ],
        {"pay": (4, 0.25, 30)},
    ),
    "an old leader that is still scraped, and is behind": (
        [gate(passed="40x11 41x8"), gate(pod="b", present="_x14 1x6", passed="_x14 41x2 42x3")],
        {"pay": (2, 0, None)},
    ),
    "a new leader that is behind for a moment": (
        [gate(present="1x19 stale", passed="40x18 41 stale"), gate(pod="b", present="_x20 1", passed="_x20 40")],
        {"pay": (1, 0, None)},
    ),
    "there and back again": (
        [
            gate(present="1x12 stale _x3 1x3", passed="40x12 stale _x3 42x3"),
            gate(pod="b", present="_x13 1x2 stale", passed="_x13 41x2 stale"),
        ],
        {"pay": (2, 0, None)},
    ),
    "a restart, at the start of the range": (
        [gate(present="1x3 stale _x8 1x7", passed="40x3 stale _x8 41x3 42x3")],
        {"pay": (2, 0, None)},
    ),
    "no leader, at the end of the range": (
        [gate(present="1x13 stale", passed="4x11 5x1 stale")],
        {"pay": (1, 0, None)},
    ),
    "new gates, first scraped before and after their verdict": (
        [
            gate("before", present="_x14 1x6", began=14, passed="_x14 0 1x5"),
            gate("after", present="_x14 1x6", began=14, passed="_x14 1x2 2x3"),
            gate("failed", present="_x20 1", began=19, failed="_x20 1"),
        ],
        {"pay": (4, 0.25, None)},
    ),
    "a Prometheus that begins in the range counts no history": (
        [
            gate("one", present="_x14 1x6", passed="_x14 1x6"),
            gate("busy", present="_x14 1x6", began=13, passed="_x14 40x2 41x3", failed="_x14 1x6"),
            gate("troubled", present="_x14 1x6", reverted="_x14 3x6", recoveries="_x14 3x6", seconds="_x14 90x6"),
        ],
        {"pay": (1, 0, None)},
    ),
    "a retry of a gate's only release": ([gate(began=12, passed="1x20")], {"pay": (0, None, None)}),
    "a deleted gate keeps its releases and its team": (
        [gate(present="_x11 1x2 stale", began=11, failed="_x11 0 1 1 stale")],
        {"pay": (1, 1, None)},
    ),
    "a gate that is made again": (
        [gate(present="1x12 stale 1x6", passed="40x11 41 stale 0 1x2 2x2", failed="3x12 stale 0x4 1x1")],
        {"pay": (4, 0.25, None)},
    ),
    "a gate that changes team takes its releases along": (
        [
            gate(present="1x14 stale", passed="4x11 5x2 stale"),
            gate(team="search", pod="b", present="_x15 1x5", passed="_x15 6x5"),
        ],
        {"search": (2, 0, None)},
    ),
    "teams, and gates with none": (
        [
            gate(passed="0x14 3x5", recoveries="0x14 3x5", seconds="0x14 30x5"),
            gate(namespace="till", failed="0x14 1x5", recoveries="0x14 1x5", seconds="0x14 170x5"),
            gate("index", team="search", passed="0x14 1x5"),
            gate("unlabelled", team="", passed="0x14 1x5"),
            gate("elsewhere", team=None, job="other", failed="0x14 1x5"),
        ],
        {"pay": (4, 0.25, 50), "search": (1, 0, None), "(none)": (2, 0.5, None)},
    ),
    "another label": ([gate(passed="0x14 1x5")], {"front": (1, 0, None)}, {"team_label": "label_tier"}),
    "a label that no gate has": ([gate(passed="0x14 1x5")], {"(none)": (1, 0, None)}, {"team_label": "label_x"}),
    "one namespace": (
        [gate(passed="0x14 1x5"), gate(namespace="till", failed="0x14 1x5")],
        {"pay": (1, 0, None)},
        {"namespace": "shop"},
    ),
    "a gate that moves to the chosen shard brings no history": (
        [
            gate(present="1x13 stale", passed="40x11 41x1 stale"),
            gate(job="other", present="_x14 1x6", passed="_x14 41x2 42x3"),
        ],
        {"pay": (1, 0, None)},
        {"job": "other"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_figures(case, tmp_path):
    gates, teams, variables = (*CASES[case], {})[:3]
    queries = dashboard_queries(600, **variables)
    # The frequency is by the day, which has 144 such ranges.
    panels = {"Deployment frequency": 144, "Change failure rate": 1, "Mean recovery time": 1}
    checks = [
        {
            "expr": queries[title][0],
            "eval_time": "20m",
            "exp_samples": [
                {"labels": f'{{team="{team}"}}', "value": figures[index] * factor}
                for team, figures in teams.items()
                if figures[index] is not None
            ],
        }
        for index, (title, factor) in enumerate(panels.items())
    ]
    promtool_test(tmp_path, [series for each in gates for series in each], promql_expr_test=checks)
