"""The same rollouts past a gate, `rolloutgate wait`, `kubectl rollout status` and `helm --wait`, on a real kubelet.

Helm makes each release, and the others watch it. Times count from when the API server reported the new workload.
"""

import os
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from hack.api import Json, Watch
from hack.bench.report import Report
from hack.bench.rollouts import ROLLOUTS, Rollout, shows_cause
from hack.cluster import Cluster, eventually
from hack.objects import V1, V2, expect, target, workload
from hack.operator_process import Operator
from hack.realnode import KUBECONFIG_VARIABLE
from hack.world import World

TOOLS = ("Gate", "rolloutgate wait", "kubectl", "Helm")
_STAGGER_SECONDS = 3


class Answer(NamedTuple):
    """What one tool said of one rollout, and when."""

    # "passes", "fails", "refuses" or "no verdict".
    verdict: str
    seconds: float
    # When it first named the cause.
    named: float | None = None


class Result(NamedTuple):
    """Every tool's answer to one rollout."""

    rollout: Rollout
    answers: dict[str, Answer]
    # When the cause first showed in the API.
    appeared: float | None


def run_tool(world: World, command: list[str], limit: float, word: str = "") -> Answer:
    """Times are on the monotonic clock."""
    named = None
    command = [*command, "-n", world.namespace]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=world.cluster.env(), **pipes) as process:  # type: ignore[call-overload]
        timer = threading.Timer(limit, process.kill)
        timer.start()
        lines = []
        for line in process.stdout:
            lines.append(line)
            named = named or (time.monotonic() if word and word in line else None)
        code, ended = process.wait(), time.monotonic()
        timer.cancel()
    if any(words in "".join(lines) for words in ("only available for", "no status viewer")):
        return Answer("refuses", ended)
    unfinished = code < 0 or (command[0] == "rolloutgate" and code != 1)
    return Answer("passes" if code == 0 else "no verdict" if unfinished else "fails", ended, named)


def helm_command(world: World, manifest: Json) -> list[str]:
    chart = world.cluster.dir / world.namespace
    (chart / "templates").mkdir(parents=True, exist_ok=True)
    (chart / "Chart.yaml").write_text("{apiVersion: v2, name: app, version: 1.0.0}")
    (chart / "templates/workload.yaml").write_text(yaml.safe_dump(manifest))
    return ["helm", "upgrade", "--install", "app", str(chart), "--wait"]


def gate_answer(world: World, cause: str, limit: float) -> Answer:
    generation = world.now().generation
    with suppress(AssertionError):
        eventually(lambda: world.now().state in ("Passed", "Failed"), limit)
    shown = [each for each in world.seen() if each.generation == generation]
    named = next((each.at for each in shown if each.reason == cause), None)
    first = next((each for each in shown if each.state in ("Passed", "Failed")), None)
    if first is None:
        return Answer("no verdict", time.monotonic(), named)
    return Answer("passes" if first.state == "Passed" else "fails", first.at, named)


def compare(cluster: Cluster, number: int, limit: float) -> Result:
    rollout, moments = ROLLOUTS[number], dict[str, float]()
    kind, image = rollout.after["kind"], rollout.after["spec"]["template"]["spec"]["containers"][0]["image"]

    def note(_: str, obj: Json) -> None:
        pod_spec = obj["spec"].get("template", obj)["spec"]
        if pod_spec["containers"][0]["image"] == image:
            moments.setdefault("applied", time.monotonic())
            if rollout.cause and shows_cause(obj, rollout.cause):
                moments.setdefault("appeared", time.monotonic())

    time.sleep(number * _STAGGER_SECONDS)
    with closing(World(cluster, f"rollout-{number}")) as world, ThreadPoolExecutor(len(TOOLS)) as pool:
        if rollout.before and run_tool(world, helm_command(world, rollout.before), 300).verdict != "passes":
            raise RuntimeError(f"{rollout.name}: the first release did not install")
        kinds = ((rollout.after["apiVersion"], kind), ("v1", "Pod"))
        watches = [Watch(world.api, world.api.collection(api, name, world.namespace), note) for api, name in kinds]
        # A gate's deadline runs from its own change, so it is applied as Helm starts.
        world.gate(target(kind, expect=expect(image)))
        helm = pool.submit(run_tool, world, helm_command(world, rollout.after), limit)
        eventually(lambda: "applied" in moments, 120, f"{rollout.name} is applied")
        coming = (
            pool.submit(gate_answer, world, rollout.cause, limit),
            pool.submit(run_tool, world, ["rolloutgate", "wait", f"{kind}/web"], limit, rollout.cause),
            pool.submit(run_tool, world, ["kubectl", "rollout", "status", f"{kind}/web"], limit),
            helm,
        )
        answers = [each.result() for each in coming]
        for watch in watches:
            watch.stop()
    zero = moments["applied"]
    answers = [Answer(each.verdict, each.seconds - zero, each.named and each.named - zero) for each in answers]
    appeared = moments["appeared"] - zero if "appeared" in moments else None
    return Result(rollout, dict(zip(TOOLS, answers, strict=True)), appeared)


def print_table(results: list[Result]) -> None:
    print(f"\n| Rollout | Cause in the API | {' | '.join(TOOLS)} |\n{'|---' * (len(TOOLS) + 2)}|")
    for rollout, answers, appeared in results:
        cells = [rollout.name, "" if appeared is None else f"{appeared:.1f} s"]
        for answer in answers.values():
            words = {"refuses": "refuses it", "no verdict": f"none in {answer.seconds:.0f} s"}.get(answer.verdict)
            words = words or f"{answer.verdict} at {answer.seconds:.1f} s"
            wrong = answer.verdict == ("passes" if rollout.cause else "fails")
            cells.append(
                f"**{words}**" if wrong else words + (f", named at {answer.named:.1f} s" if answer.named else "")
            )
        print(f"| {' | '.join(cells)} |")


def assess(report: Report, results: list[Result], full: bool) -> None:
    # Only a deadline fails an unschedulable pod, and the quick size ends before it.
    timely = [each for each in results if each.rollout.cause != "Unschedulable"]
    for tool in TOOLS[:2]:
        report.heading(tool)
        answers = [(each.rollout.cause, each.answers[tool].verdict) for each in (results if full else timely)]
        wrong = sum(verdict != ("fails" if cause else "passes") for cause, verdict in answers)
        report.figure(f"Wrong or missing verdicts, of {len(answers)}", wrong, "", most=0)
        delays = [
            ((each.answers[tool].named or float("inf")) - (each.appeared or 0), each.rollout.name)
            for each in results
            if each.rollout.cause
        ]
        report.figure("Longest from a cause to its naming", max(delays)[0], " s", most=2, detail=max(delays)[1])
        shares = [
            (each.answers[tool].seconds / each.answers["kubectl"].seconds, each.rollout.name)
            for each in timely
            if each.rollout.cause
            and each.rollout.after["kind"] == "Deployment"
            and each.answers["kubectl"].verdict == "fails"
        ]
        if shares:
            share, name = max(shares)
            report.figure("Time to fail a Deployment, against kubectl", share, "x", most=1 / 8, detail=name)


def without_stability(report: Report, cluster: Cluster, rounds: int) -> None:
    """Healthy rollouts, one at a time. Each pod takes a few seconds, so that every tool has started by the end."""
    later: dict[str, list[float]] = {tool: [] for tool in TOOLS[:2]}
    with closing(World(cluster, "at-once")) as world, ThreadPoolExecutor(3) as pool:
        for number in range(rounds):
            image = (V1, V2)[number % 2]
            probe = {"readinessProbe": {"exec": {"command": ["true"]}, "initialDelaySeconds": 3, "periodSeconds": 1}}
            world.gate(target(expect=expect(image)), stableSeconds=0)
            world.apply(workload(image=image, container=probe))
            *ours, kubectl = (
                pool.submit(gate_answer, world, "", 120),
                pool.submit(run_tool, world, ["rolloutgate", "wait", "deploy/web", "--stable=0s"], 120),
                pool.submit(run_tool, world, ["kubectl", "rollout", "status", "deploy/web"], 120),
            )
            for tool, answer in zip(later, ours, strict=True):
                if {answer.result().verdict, kubectl.result().verdict} != {"passes"}:
                    raise RuntimeError(f"a healthy rollout did not pass {tool} and kubectl")
                later[tool].append((answer.result().seconds - kubectl.result().seconds) * 1000)
    report.heading(f"With stableSeconds: 0, later than kubectl by (median of {rounds})")
    for tool, gaps in later.items():
        report.figure(tool, statistics.median(gaps), " ms", most=100, detail=f"at worst {max(gaps):.0f} ms")


def main(full: bool) -> int:
    cluster, report = Cluster(Path(os.environ[KUBECONFIG_VARIABLE])), Report()
    cluster.install_crd()
    with Operator(cluster):
        without_stability(report, cluster, 10 if full else 4)
        with ThreadPoolExecutor(len(ROLLOUTS)) as pool:
            results = list(pool.map(lambda n: compare(cluster, n, 630 if full else 120), range(len(ROLLOUTS))))
    print_table(results)
    assess(report, results, full)
    return int(bool(report.missed))


if __name__ == "__main__":
    sys.exit(main("--full" in sys.argv))
