"""Merges the symptoms of a revision's pods into causes."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from rolloutgate.api.kinds import Key
from rolloutgate.api.reasons import FAIL_AT_ONCE, Reason
from rolloutgate.api.text import clip
from rolloutgate.judge.finding import Cause, Finding
from rolloutgate.judge.objects.pod import Pod
from rolloutgate.judge.rules.context import RuleContext
from rolloutgate.judge.rules.pods.stability import is_ready
from rolloutgate.judge.rules.pods.symptoms import Symptom, diagnose


class PodCauses(NamedTuple):
    """What is wrong with a revision's pods, taken together."""

    # These break too many pods. The first is the one to name.
    causes: tuple[Cause, ...] = ()
    # The worst trouble of any sort: worth naming while the target waits.
    worst: tuple[Reason, str] | None = None
    # As in Finding.
    witnesses: tuple[tuple[datetime, Key], ...] = ()
    # The worst trouble is in a pod that is ready, so it is why the target is not stable.
    while_ready: bool = False
    # With no trouble to name: the init container that the pods are waiting for.
    initializing: str = ""

    def apply_to(self, finding: Finding, *, name: bool = True) -> Finding:
        """A cause replaces any finding. With `name`, a symptom that fails nothing replaces one that has not passed."""
        if self.causes:
            first = self.causes[0]
            return replace(
                finding, reason=first.reason, message=first.message, causes=self.causes, witnesses=self.witnesses
            )
        if self.initializing and finding.reason is Reason.ROLLING_OUT:
            return replace(finding, message=f"{finding.message}; {self.initializing}")
        name = name or (self.while_ready and finding.reason is Reason.STABILIZING)
        if finding.passed or self.worst is None or not name:
            return finding
        return replace(finding, reason=self.worst[0], message=self.worst[1], witnesses=self.witnesses)


def find_causes(
    pods: Sequence[Pod], look: RuleContext, *, tolerated: int = 0, excused: Collection[Reason] = ()
) -> PodCauses:
    """`pods` are the active ones of the current revision."""
    groups: dict[tuple[bool, Reason, str], list[tuple[Pod, Symptom]]] = {}
    for pod in pods:
        symptom = diagnose(pod, look)
        if symptom and symptom.reason not in excused:
            groups.setdefault((symptom.fails, symptom.reason, symptom.subject), []).append((pod, symptom))
    if not groups:
        return PodCauses(initializing=_initializing(pods))
    ranked = [
        sorted(groups[key], key=lambda each: each[0].meta.name)
        for key in sorted(groups, key=lambda k: (k[1] not in FAIL_AT_ONCE, not k[0], -len(groups[k]), k))
    ]
    fatal = [group for group in ranked if group[0][1].fails]
    broken = [each for group in fatal for each in group]
    enough = min(tolerated + 1, len(pods))
    causes: tuple[Cause, ...] = ()
    if len(broken) >= enough:
        since = sorted(symptom.since for _, symptom in broken)[enough - 1]
        serving = sum(not is_ready(pod) and not symptom.once for pod, symptom in broken) < enough
        recurred = sorted(symptom.recurred for _, symptom in broken)[-enough]
        causes = tuple(
            Cause(
                reason=group[0][1].reason,
                message=describe(group[0][1], [pod for pod, _ in group]),
                since=since,
                not_before=min(pod.meta.created for pod, _ in group),
                serving=serving,
                recurred=recurred,
            )
            for group in fatal
        )
    symptom = ranked[0][0][1]
    worst = (symptom.reason, describe(symptom, [pod for pod, _ in ranked[0]]))
    witnesses = tuple((look.clock.now, pod.meta.key) for group in ranked for pod, _ in group[:3])
    return PodCauses(causes, worst, witnesses, while_ready=not symptom.fails and ranked[0][0][0].ready)


def _initializing(pods: Sequence[Pod]) -> str:
    """Nothing tells an init container that never ends from one that is slow, so it is named from its start."""
    running = ((c.name, pod.meta.name) for pod in pods for c in pod.containers if c.runs_once and c.state == "running")
    first = min(running, key=lambda names: names[1], default=None)
    return f"init container {clip(first[0], 63)} in pod {clip(first[1], 253)} has not finished" if first else ""


def lingering(pod: Pod) -> str:
    """For a pod that runs to completion: says so if some of its containers have ended and others keep it alive."""
    main = [each for each in pod.containers if not each.init]
    # Under OnFailure, a container that failed is about to run again.
    ended = [
        c for c in main if c.state == "terminated" and c.exit and (c.exit.code == 0 or pod.restart_policy == "Never")
    ]
    running = [each.name for each in main if each.state == "running"]
    if not ended or not running:
        return ""
    return (
        f"container {clip(ended[0].name, 63)} has ended, but pod {clip(pod.meta.name, 253)} runs on for container "
        f"{clip(', '.join(running), 130)}. If that is a proxy, make it a native sidecar: an init container with "
        "restartPolicy: Always"
    )


def describe(symptom: Symptom, pods: Sequence[Pod]) -> str:
    who = f"pod {clip(pods[0].meta.name, 253)}" if len(pods) == 1 else f"{len(pods)} pods"
    return f"{symptom.subject} in {who} {symptom.predicate}" if symptom.subject else f"{who} {symptom.predicate}"
