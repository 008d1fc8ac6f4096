"""The dashboard's queries about releases, which repeat their parts too often to be kept by hand.

`make manifests` writes them into its file.
"""

import json
import re

from hack.tools import ROOT

DASHBOARD = ROOT / "helm/rolloutgate/files/dashboard.json"
SELECTED = 'job=~"$job", namespace=~"$namespace"'
GATE = "namespace, gate"


def growth(metric: str, match: str = "") -> str:
    """By how much each gate's counter grew in the dashboard's time range. The series are to be summed.

    The count is the gate's own, and moves between instances. increase() would lose what is added at each move, and
    estimate the rest. This takes the value at the start from the highest, whichever instances had them.
    """
    series, by = f"rolloutgate_{metric}{{{match}{SELECTED}}}", f"by ({GATE}, outcome)"
    highest = f"max {by} (max_over_time({series}[$__range]))"
    lowest = f"min {by} (min_over_time({series}[$__range]))"
    if metric == "releases_total":
        lowest += f" unless on ({GATE}) ({first_seen_after_one_release()})"
    # No leader may have been scraped just then, or Prometheus may have no data from so long ago.
    start = f"max {by} ({series} offset $__range) or max {by} (last_over_time({series}[1h] offset $__range))"
    grown = f"{highest} - ({start} or {lowest})"
    if metric == "releases_total":
        grown = f"({grown} or {highest})"
    # A gate that was made again counts from 0. The window rides out a new leader whose view is behind.
    again = f"max {by} (max_over_time({series}[5m])) < {highest}"
    return f'clamp_min({grown}, 0) or label_replace({again}, "again", "1", "", "")'


def first_seen_after_one_release() -> str:
    """Gates that were never scraped at 0, and whose one release then had begun within the time range."""
    lowest = f"min by ({GATE}, outcome) (min_over_time(rolloutgate_releases_total{{{SELECTED}}}[$__range]))"
    began = f"min by ({GATE}) (min_over_time(rolloutgate_attempt_start_timestamp_seconds{{{SELECTED}}}[$__range]))"
    return f"sum by ({GATE}) ({lowest}) == 1 and {began} >= time() - $__range_s"


def by_team(counts: str) -> str:
    """Each gate is in exactly one team: its present one, else one that it had before it was deleted, else `(none)`."""
    labels = f"rolloutgate_labels{{{SELECTED}}}"
    unlabelled = f"rolloutgate_targets{{{SELECTED}}}"
    gates = f" or on ({GATE}) ".join([labels, *(f"last_over_time({each}[$__range])" for each in (labels, unlabelled))])
    named = f'label_replace(label_replace({gates}, "team", "$1", "$team_label", "(.*)"), "team", "(none)", "team", "")'
    teams = f"topk by ({GATE}) (1, group by ({GATE}, team) ({named}))"
    return f"sum by (team) (({counts}) * on ({GATE}) group_left (team) {teams})"


def release_queries() -> dict[str, str]:
    """By the title of their panel."""
    releases = by_team(growth("releases_total"))
    failed = growth("releases_total", 'outcome="Failed", ')
    failures = by_team(f"{failed} or {growth('releases_reverted_total')}")
    seconds, recoveries = by_team(growth("recovery_seconds_total")), by_team(growth("recoveries_total"))
    return {
        "Deployment frequency": f"sort_desc({releases} * 86400 / $__range_s)",
        "Change failure rate": f"sort_desc({failures} / ({releases} > 0))",
        "Mean recovery time": f"sort_desc({seconds} / ({recoveries} > 0))",
    }


def dashboard() -> str:
    """The file as it is, but for the first query of each of those panels."""
    text = DASHBOARD.read_text()
    for title, query in release_queries().items():
        found = re.search(rf'"title": "{title}",(?s:.*?)"expr": (".*"),\n', text)
        assert found, f"the dashboard has no panel {title}"
        text = text[: found.start(1)] + json.dumps(query) + text[found.end(1) :]
    return text
