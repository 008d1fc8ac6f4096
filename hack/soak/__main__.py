"""`make soak`: exits with 1 on a wrong or missing verdict or notification, a lost clock or record, or a bad stop."""

import argparse
import random
import shutil
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from hack.controlplane import ControlPlane
from hack.operator_process import Operator
from hack.processes import interrupt_on_termination
from hack.prometheus import Exporter, Prometheus
from hack.proxy import Proxy
from hack.receivers import Webhook
from hack.simnode.lateness import slow_reports
from hack.soak import notifications, plan, review, rollouts, samples
from hack.soak.chaos import Chaos, Replica
from hack.soak.record import Recorder
from hack.soak.source_chaos import break_source
from hack.tools import run_main
from hack.traffic import Traffic, config_flag
from hack.world import World

_NAMESPACES = 4


def soak(options: argparse.Namespace) -> int:
    began = time.monotonic()
    print(f"Seed {options.seed}", flush=True)
    with ExitStack() as stack:
        cluster = stack.enter_context(ControlPlane())
        cluster.install_crd()
        recorder = Recorder(cluster.api)
        stack.callback(recorder.stop)
        prometheus = _start_prometheus(stack, cluster) if options.checks else None
        webhook = stack.enter_context(Webhook())
        told = [notifications.destination(cluster.dir, webhook)]
        flags = ["--leader-elect", config_flag(cluster.dir, prometheus.url if prometheus else None, notifications=told)]
        replicas = []
        for proxy in (stack.enter_context(Proxy(cluster)) for _ in range(2)):
            operator = stack.enter_context(Operator(cluster, *flags, kubeconfig=proxy.kubeconfig()))
            replicas.append(Replica(operator, proxy))
        if options.logs:
            stack.callback(_keep_logs, options.logs, cluster, replicas)
        worlds = [World(cluster, f"soak-{number}") for number in range(_NAMESPACES)]
        planned = plan.apps(options.seed, options.rollouts, options.checks)
        apps = [(worlds[n % _NAMESPACES], app) for n, app in enumerate(planned)]
        chaos = Chaos(cluster, replicas, options.seed)
        dealers: list[Callable[[], None]] = [
            chaos.run,
            partial(notifications.break_receiver, webhook, chaos, options.seed),
        ]
        if prometheus:
            dealers.append(partial(break_source, prometheus, chaos, options.seed))
        results, problems = _play(apps, chaos, dealers, options.at_once, began + 60 * options.minutes)
        for replica in replicas:
            chaos.stop(replica.operator)
        problems += chaos.problems + _tracebacks(cluster, replicas)
        recorder.catch_up()
        slow = slow_reports(cluster.processes.log("simnode").read_text())
    late = [each for each in slow if review.is_late(each, chaos.outages)]
    evidence = [
        review.Evidence(
            app,
            result.applied,
            world.seen(app[0].app),
            recorder.sightings(app[0].app),
            recorder.gaps,
            [each for each in late if each.app == app[0].app],
            time.time() - time.monotonic(),
        )
        for (world, app), result in zip(apps, results, strict=True)
    ]
    reviews = [review.review(each) for each in evidence]
    for problem in problems:
        print(f"PROBLEM {problem}")
    for result, known, found in zip(results, evidence, reviews, strict=True):
        app = known.releases[0].app
        unheard = (f"{app}: {each}" for each in notifications.problems(known.shown, webhook.events(app)))
        own = [*result.problems, *found.problems, *unheard]
        problems += own
        lines = [*(f"PROBLEM {each}" for each in own), *(f"LATE NODE {each}" for each in found.excused)]
        if lines:
            print(*lines, review.timeline(known, chaos.faults) if result.applied else "", sep="\n")
    _summarize(options.seed, results, evidence, reviews, chaos)
    changes = len({post.body["id"] for post in webhook.accepted})
    print(
        f"The webhook heard of {changes} changes of state, with {len(webhook.accepted) - changes} repeats, "
        f"in {len(webhook.tried)} requests"
    )
    print(f"{len(problems)} problems in {time.monotonic() - began:.0f} s")
    return int(bool(problems))


def _start_prometheus(stack: ExitStack, cluster: ControlPlane) -> Prometheus:
    traffic = stack.enter_context(Traffic())
    traffic.follow(cluster.api)
    return stack.enter_context(Prometheus(stack.enter_context(Exporter(traffic.lines)).address))


def _play(
    apps: Sequence[tuple[World, Sequence[plan.Release]]],
    chaos: Chaos,
    dealers: Sequence[Callable[[], None]],
    at_once: int,
    end: float,
) -> tuple[list[rollouts.Result], list[str]]:
    """A run that is interrupted or out of time has a problem, and what it has shown so far is still reviewed."""
    give_up, problems = threading.Event(), []
    pool = ThreadPoolExecutor(at_once + len(dealers))
    try:
        dealing = [pool.submit(each) for each in dealers]
        plays = [pool.submit(rollouts.play, world, app, give_up) for world, app in apps]
        with suppress(KeyboardInterrupt):
            while wait(plays, timeout=1).not_done and not any(d.done() for d in dealing) and time.monotonic() < end:
                pass
        if unfinished := [app[0].app for (_, app), play in zip(apps, plays, strict=True) if not play.done()]:
            print("Giving up, once the present fault is over", flush=True)
            problems.append(f"the run was cut short with {len(unfinished)} apps unfinished, such as {unfinished[0]}")
    finally:
        give_up.set()
        chaos.enough.set()
        pool.shutdown(wait=False)
    for each in dealing:
        each.result()
    return [play.result() for play in plays], problems


def _tracebacks(cluster: ControlPlane, replicas: Sequence[Replica]) -> list[str]:
    logs = [("an operator", replica.operator.log()) for replica in replicas]
    logs.append(("the simulated node", cluster.processes.log("simnode").read_text()))
    return [
        f"{who} logged a traceback:\n{log[log.index('Traceback') :][:4000]}" for who, log in logs if "Traceback" in log
    ]


def _keep_logs(folder: Path, cluster: ControlPlane, replicas: Sequence[Replica]) -> None:
    for log in cluster.dir.glob("*.log"):
        shutil.copy(log, folder)
    for number, replica in enumerate(replicas, 1):
        shutil.copy(replica.operator.log_file, folder / f"operator-{number}.log")


def _summarize(
    seed: int,
    results: Sequence[rollouts.Result],
    evidence: Sequence[review.Evidence],
    reviews: Sequence[review.Review],
    chaos: Chaos,
) -> None:
    judged = [release for result in results for release in result.judged]
    print(f"\nSeed {seed}: {len(judged)} rollouts judged, and {sum(r.abandoned for r in results)} more abandoned")
    _tally("Kinds", Counter(release.kind for release in judged))
    _tally("Right answers", Counter(release.behaviour.reason or "Passed" for release in judged))
    _tally("Faults", +chaos.dealt)
    _summarize_checks(results, evidence)
    print(
        f"Record: {sum(len(each.pods) for each in evidence)} versions of pods, {len(evidence[0].gaps)} gaps. "
        f"It justifies {sum(each.justified for each in reviews)} verdicts, "
        f"and {sum(each.unrecorded for each in reviews)} fell in a gap"
    )
    late = sum(each.late_in(release) for each in evidence for release in each.releases[: len(each.applied)])
    worst = max((report.shown - report.changed for each in evidence for report in each.late), default=0)
    print(
        f"The node was late in {late} rollouts{f', by up to {worst:.1f} s' if late else ''}. "
        f"{sum(len(each.excused) for each in reviews)} verdicts differed from the plan for that reason"
    )


def _summarize_checks(results: Sequence[rollouts.Result], evidence: Sequence[review.Evidence]) -> None:
    """How often the cases arose that checks could get wrong."""
    cases: Counter[str] = Counter()
    for result, known in zip(results, evidence, strict=True):
        for release in (
            each for each in result.judged if each.checked and (each.serves_errors or each.state == "Passed")
        ):
            shown = [each for each in known.shown if known.release_of(each) is release]
            outage = samples.longest_unavailable(shown)
            earlier = known.releases[release.number - 2] if release.number > 1 else None
            cases["serving errors" if release.serves_errors else "good"] += 1
            cases["good after one that served errors"] += bool(
                earlier and earlier.serves_errors and not release.serves_errors
            )
            cases["waited for the source"] += outage > 0
            cases["waited past the progress deadline"] += outage > release.deadline_seconds
    if cases:
        print("Decided by a check: " + ", ".join(f"{name} x{count}" for name, count in (+cases).most_common()))


def _tally(title: str, counts: Counter[str]) -> None:
    print(f"{title} ({counts.total()}): " + ", ".join(f"{name} x{count}" for name, count in counts.most_common()))


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _seed(text: str) -> int:
    if text == "random":
        return random.SystemRandom().randrange(10**6)
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is neither a whole number nor 'random'")
    return int(text)


def _folder(text: str) -> Path:
    try:
        Path(text).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot make {text}: {error.strerror}") from None
    return Path(text)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m hack.soak", description=__doc__)
    parser.add_argument(
        "--seed", type=_seed, default=1, help="fixes the rollouts and the order of faults, or 'random' (default 1)"
    )
    parser.add_argument("--rollouts", type=_positive, default=500, help="verdicts to wait for (default 500)")
    parser.add_argument("--at-once", type=_positive, default=70, help="apps under way at a time (default 70)")
    parser.add_argument("--minutes", type=_positive, default=20, help="give up and fail after this long (default 20)")
    parser.add_argument("--logs", type=_folder, help="a folder in which to keep the log of each process")
    parser.add_argument("--no-checks", dest="checks", action="store_false", help="leave out checks and Prometheus")
    options = parser.parse_args()
    interrupt_on_termination()
    return soak(options)


if __name__ == "__main__":
    run_main(main)
