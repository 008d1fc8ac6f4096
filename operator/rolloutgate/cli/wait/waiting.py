"""Chooses who judges, waits, and says how it ended."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress

from msgspec.structs import replace
from rich.text import Text

from rolloutgate.api import kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.spec import Spec, Target
from rolloutgate.cli import layout, options, terminal
from rolloutgate.cli.explain import tree
from rolloutgate.cli.wait.display import ProgressDisplay, heading
from rolloutgate.judge.matching.targets import kind_of
from rolloutgate.kube.errors import ClusterError
from rolloutgate.kube.view import View
from rolloutgate.releases import names
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.explain.explanation import Explanation
from rolloutgate.releases.explain.gather import explain_status
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.gate_watch import GateWatch
from rolloutgate.releases.session import Session
from rolloutgate.releases.targets import local_gate, service_selectors
from rolloutgate.releases.wait import services
from rolloutgate.releases.wait.deletions import NamespaceGuard
from rolloutgate.releases.wait.gates import GateSource
from rolloutgate.releases.wait.loop import WaitOutcome, until_verdict
from rolloutgate.releases.wait.objects import ObjectSource
from rolloutgate.releases.wait.observation import VerdictSource
from rolloutgate.releases.wait.request import AwaitedGates, AwaitedObjects

# The verdict is in hand by then, and must not be lost to a slow explanation.
_EXPLAIN_SECONDS = 20
_OUTCOMES = {
    Code.PASSED: "Passed",
    Code.FAILED: "Failed",
    Code.UNFINISHED: "TimedOut",
    Code.SUPERSEDED: "Superseded",
    Code.UNREACHABLE: "Unreachable",
}


async def wait(
    session: Session, wanted: AwaitedGates | AwaitedObjects, timeout: float | None, tail: int, *, json: bool
) -> Code:
    stirred = asyncio.Event()
    async with View(session.client) as view, AsyncExitStack() as stack:
        source: VerdictSource
        if isinstance(wanted, AwaitedGates):
            gates = {(place or session.namespace, name): release for (place, name), release in wanted.names.items()}
            watch = GateWatch(session.client, list(gates), session.namespace, wanted.query, stirred.set)
            await stack.enter_async_context(watch)
            source = GateSource(session, watch, gates, wanted.release, trust=wanted.trust_status, warn=terminal.warn)
            namespaces = {place for place, _ in gates} or {session.namespace}
        else:
            namespace = _namespace(session, wanted.manifests)
            targets = await _targets(session, wanted, namespace)
            gate = local_gate.gate_for(targets, namespace, wanted.settings)
            await _check_services(session, gate, wanted.manifests)
            source = ObjectSource(view, gate, stirred.set, session.flags)
            namespaces = local_gate.namespaces_of(targets, namespace)
        source = await stack.enter_async_context(NamespaceGuard(source, session.client, namespaces, stirred.set))
        with ProgressDisplay(terminal.console(stderr=json)) as display:
            ending = await until_verdict(source, stirred, display, timeout)
        seconds = display.elapsed
        explanations = await _explain(session, view, ending, tail)
    if json:
        _print_json(ending, explanations, seconds)
    else:
        _print_text(ending, explanations, seconds)
    if ending.problem:
        raise ReleaseError(ending.problem, ending.code)
    return ending.code


def _namespace(session: Session, manifests: Sequence[Manifest]) -> str:
    named = {each.namespace or session.namespace for each in manifests}
    return options.namespace_name(named.pop()) if len(named) == 1 else session.namespace


async def _targets(session: Session, wanted: AwaitedObjects, namespace: str) -> list[Target]:
    required = wanted.settings.require_endpoints
    if not wanted.named:
        return local_gate.targets_in(
            wanted.manifests,
            namespace,
            wanted.choice,
            ignore_registry=wanted.ignore_registry,
            require_endpoints=required,
            warn=terminal.warn,
        )
    targets = await names.targets(session.client, wanted.named, session.flags(""))
    if required and not any(kind_of(each) == kinds.SERVICE for each in targets):
        raise ReleaseError("--require-endpoints needs a Service, such as svc/web")
    return [replace(each, require_endpoints=required and kind_of(each) == kinds.SERVICE) for each in targets]


async def _check_services(session: Session, gate: Gate, manifests: Sequence[Manifest]) -> None:
    assert isinstance(gate.spec, Spec)
    targets = {(each.kind, each.namespace or gate.namespace, each.name) for each in gate.spec.targets}
    chosen = [each for each in manifests if (each.kind.name, each.namespace or gate.namespace, each.name) in targets]
    unmatched = service_selectors.unmatched(chosen, manifests, gate.namespace)
    await services.warn_of(session.client, unmatched, gate.namespace, terminal.warn)


async def _explain(session: Session, view: View, ending: WaitOutcome, tail: int) -> list[Explanation]:
    if ending.code not in (Code.FAILED, Code.UNFINISHED):
        return []
    at_fault = Code.FAILED if ending.code is Code.FAILED else None
    explanations = []
    with suppress(TimeoutError, ClusterError):
        async with asyncio.timeout(_EXPLAIN_SECONDS):
            for standing in ending.standings:
                if standing.gate and standing.code is at_fault:
                    explanations.append(await explain_status(session, view, standing.gate, tail))
    return explanations


def _print_json(ending: WaitOutcome, explanations: Sequence[Explanation], seconds: float) -> None:
    reports = sorted((each.report for each in ending.standings), key=lambda each: each.rank)
    terminal.print_json(
        {
            "outcome": _OUTCOMES[ending.code],
            "exitCode": int(ending.code),
            "message": ending.problem or reports[0].message,
            "seconds": round(seconds, 1),
            "gates": reports,
            "explanations": explanations,
        }
    )


def _print_text(ending: WaitOutcome, explanations: Sequence[Explanation], seconds: float) -> None:
    for explanation in explanations:
        terminal.say()
        tree.print_tree(explanation)
    if explanations:
        terminal.say()
    if ending.problem:
        return
    timed_out = ending.code is Code.UNFINISHED
    for report in (each.report for each in ending.standings if each.code is (None if timed_out else ending.code)):
        word = Text("Timed out", "yellow") if timed_out else terminal.state_text(report.state)
        reason = f" ({report.reason})" if report.reason else ""
        lead = f"{heading(report)}: " if report.name else ""
        terminal.say(lead, word, f"{reason} after {layout.span(seconds)}. {report.message}")
