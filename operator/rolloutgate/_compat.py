"""The modules, functions and classes of 0.1 under the names that they had then. mypy keeps this package off them.

`install` adds an import hook. It answers only for the modules in these tables, and imports a name's present module when
the name is first used.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

_PACKAGE = "rolloutgate."

# By 0.1's module, then by the present one: the names that went there. `Old=New` was renamed as well.
_MOVED: dict[str, dict[str, str]] = {
    "cli.cluster": {},
    "cli.cluster.currency": {"releases.freshness": "read_targets Lag=UnjudgedChange lag_of=unjudged_change"},
    "cli.cluster.gate_watch": {"releases.gate_watch": "Trouble=ReadFailure trouble_of=read_failure_of GateWatch"},
    "cli.cluster.layout": {"cli.layout": "Row can_redraw table print_lines verdict span age out_of"},
    "cli.cluster.names": {"releases.names": "Named=Reference parse parse_one label_query targets"},
    "cli.cluster.reports": {
        "releases.reports": (
            "UNJUDGED CHECK_OPERATOR TargetReport Report=GateReport release_of report_on unjudged listed=target_reports"
        ),
        "api.messages": "without_remedy=without_see_explain",
    },
    "cli.cluster.revisions": {
        "releases.revisions": (
            "CHANGE_CAUSE NUMBER=REVISION_ANNOTATION Revision Lineage=RevisionHistory title choose read"
        )
    },
    "cli.cluster.session": {"releases.session": "NO_CRD Address Session", "cli.connection": "run"},
    "cli.exits": {"releases.errors": "Code CommandError=ReleaseError"},
    "cli.explain.advice": {"releases.explain.advice": "for_pods for_target"},
    "cli.explain.clues": {
        "releases.explain.explanation": "Event=EventReport Log=ContainerLog",
        "releases.explain.events_and_logs": "Clues=EventAndLogReader",
    },
    "cli.explain.faults": {
        "releases.explain.revision_pods": "Generation=RevisionPods generations=pods_by_revision",
        "releases.explain.faults": "Group=FaultGroup groups=group_by_fault",
    },
    "cli.explain.gather": {
        "releases.explain.explanation": "Fault Revision=ExplainedRevision ExplainedTarget Explanation",
        "releases.explain.gather": "explain explain_status",
    },
    "cli.files": {},
    "cli.files.json_documents": {"releases.files.json_documents": "load"},
    "cli.files.limits": {
        "releases.files.limits": "MAX_BYTES MAX_DEPTH MAX_ALIASED TOO_DEEP DocumentError repeated_key"
    },
    "cli.files.manifests": {"releases.files.manifests": "Manifest read_manifests"},
    "cli.files.scalars": {"releases.files.scalars": "Scalar unquoted tagged as_key needs_quotes"},
    "cli.files.sources": {"releases.files.sources": "documents title"},
    "cli.files.yaml_documents": {"releases.files.yaml_documents": "load dump"},
    "cli.gate_manifest": {"releases.generate": "gate_manifest"},
    "cli.history.record": {
        "releases.history": (
            "Attempt=AttemptReport Revision=RevisionReport Workload=WorkloadReport History=HistoryReport "
            "read=read_history"
        )
    },
    "cli.offline": {"releases.check": "Judged=CheckedObject judge_saved"},
    "cli.stamps": {"releases.targets.stamps": "ANNOTATION stamp_of stamped"},
    "cli.status.listing": {"cli.status.listing": "Request=StatusFlags"},
    "cli.targeting": {"releases.targets.targeting": "Choice=TargetFilter choose gate_namespace within_reach target_of"},
    "cli.undo.cautions": {
        "releases.undo.warnings": (
            "of_managers=manager_warnings of_pods=pod_warnings of_gate=gate_warnings expects=expectations_for"
        )
    },
    "cli.undo.changes": {"releases.undo.execute": "rehearse=dry_run carry_out"},
    "cli.undo.plan": {"releases.undo.plan": "Plan=UndoPlan make=make_plan", "releases.undo.step": "Step=UndoStep"},
    "cli.wait.display": {"cli.wait.display": "Display=ProgressDisplay"},
    "cli.wait.gates": {"releases.wait.gates": "GateSource"},
    "cli.wait.loop": {"releases.wait.loop": "LEAST_LOOK_SECONDS Ending=WaitOutcome until_verdict"},
    "cli.wait.objects": {"releases.wait.objects": "ObjectSource"},
    "cli.wait.settings": {
        "releases.targets.local_gate": "Settings=GateSettings targets_in gate_for mistake=name_invalid_target"
    },
    "cli.wait.standing": {
        "releases.wait.observation": "CODES Standing=Observation Source=VerdictSource conclusion=overall_code"
    },
    "cli.wait.waiting": {"releases.wait.request": "Gates=AwaitedGates Objects=AwaitedObjects gates_in"},
    "controller.announcer": {"controller.gates.events": "Announcer=EventRecorder"},
    "controller.endpoints": {"controller.telemetry.endpoints": "ListenError serve"},
    "controller.gate_series": {"controller.telemetry.gate_series": "label_name unavailable_targets render"},
    "controller.instruments": {"controller.telemetry.metrics": "Instruments=OperatorMetrics"},
    "controller.logs": {"controller.telemetry.logs": "configure"},
    "controller.queue": {"controller.gates.queue": "Outcome=ReconcileResult Queue=WorkQueue"},
    "controller.reconciler": {"controller.gates.reconciler": "Reconciler"},
    "controller.standing": {"controller.telemetry.gauges": "Standing=OperatorGauges"},
    "controller.watches": {"controller.kopf_adapter.runner": "Watches=KopfRunner"},
    "expressions.process": {"expressions.process": "log=logger"},
    "judge.attempts": {
        "judge.clocks.attempts": (
            "same_request=current_status is_outdated pod_fingerprints awaits_gate=awaits_gate_update has_passed begin "
            "record conclude"
        )
    },
    "judge.entries": {
        "judge.matching.targets": "Policy InvalidSpecError Entry=ResolvedTarget read_entries=resolve_targets kind_of"
    },
    "judge.examine": {"judge.rules.examine": "template_of mismatch examine examine_release"},
    "judge.expect": {"judge.matching.expect": "mismatch"},
    "judge.fields": {
        "api.fields": (
            "Json LONG_AGO NOTHING mapping mappings text shared_text optional_integer count flag optional_time time"
        ),
        "judge.objects.records": "labels=read_labels",
        "judge.objects.conditions": "observed_generation Condition=ObjectCondition conditions=read_conditions",
        "api.text": "clip plural",
    },
    "judge.finding": {"judge.rules.clock": "Clock", "judge.rules.context": "Look=RuleContext"},
    "judge.grace": {"judge.clocks.grace": "time_cause=apply_grace_period"},
    "judge.images": {"judge.objects.images": "Image parse_image meets plainly_differ"},
    "judge.kinds": {},
    "judge.kinds.apiservice": {"judge.rules.kinds.apiservice": "read"},
    "judge.kinds.autoscaler": {"judge.rules.kinds.autoscaler": "read"},
    "judge.kinds.claim": {"judge.rules.kinds.claim": "Claim StorageClass trim trim_class judge"},
    "judge.kinds.conventional": {"judge.rules.kinds.conventional": "observed read"},
    "judge.kinds.crd": {"judge.rules.kinds.crd": "read"},
    "judge.kinds.daemonset": {"judge.rules.kinds.daemonset": "Revision=ControllerRevision trim_revision trim judge"},
    "judge.kinds.deployment": {"judge.rules.kinds.deployment": "trim replica_sets current_replica_set judge"},
    "judge.kinds.disruptionbudget": {"judge.rules.kinds.disruptionbudget": "observed read"},
    "judge.kinds.event": {"judge.objects.event": "REASONS Event trim events latest_event"},
    "judge.kinds.ingress": {"judge.rules.kinds.ingress": "read"},
    "judge.kinds.job": {"judge.objects.job": "Job trim", "judge.rules.kinds.job": "judge"},
    "judge.kinds.node": {"judge.rules.kinds.node": "Node trim"},
    "judge.kinds.plain": {"judge.rules.kinds.plain": "Rule RULES trim"},
    "judge.kinds.pod": {"judge.rules.kinds.pod": "judge"},
    "judge.kinds.replicaset": {"judge.rules.kinds.replicaset": "HASH_LABEL trim revision judge"},
    "judge.kinds.rollout": {"judge.rules.kinds.workload_rule": "needed_pods judge"},
    "judge.kinds.service": {"judge.rules.kinds.service": "read is_balanced"},
    "judge.kinds.shipped": {},
    "judge.kinds.shipped.argo_rollout": {"judge.rules.kinds.shipped.argo_rollout": "revision read"},
    "judge.kinds.shipped.elasticsearch": {"judge.rules.kinds.shipped.elasticsearch": "read"},
    "judge.kinds.shipped.gateway": {"judge.rules.kinds.shipped.gateway": "observed read"},
    "judge.kinds.shipped.gateway_api": {"judge.rules.kinds.shipped.gateway_api": "Part observed read"},
    "judge.kinds.shipped.httproute": {"judge.rules.kinds.shipped.httproute": "observed read"},
    "judge.kinds.statefulset": {"judge.rules.kinds.statefulset": "trim judge"},
    "judge.kinds.volume": {"judge.rules.kinds.volume": "read"},
    "judge.kinds.workload": {
        "judge.objects.workload": "REVISION_LABEL Counts Workload trim=trim_workload replica_counts scaled pods_of",
        "judge.rules.kinds.workload_pods": "Fleet=PodsByRevision newest refusal refusal_event",
    },
    "judge.matching": {
        "judge.matching.matches": (
            "RowId Subject=MatchedObject row_id earlier_rows essential_kinds find_subjects=match_objects live_matches"
        ),
        "judge.matching.selections": "selectable",
    },
    "judge.monitor": {"judge.clocks.after_pass": "monitor", "judge.clocks.examined": "vacated=replaced_pod_row"},
    "judge.needs": {"judge.needs": "Labelled=WithLabel"},
    "judge.pods": {},
    "judge.pods.blame": {"judge.rules.pods.causes": "Blame=PodCauses blame=find_causes describe"},
    "judge.pods.container": {"judge.objects.container": "Exit Container read_container carry_over"},
    "judge.pods.record": {"judge.objects.pod": "Pod claim_link trim observe"},
    "judge.pods.stability": {
        "judge.rules.pods.stability": (
            "ready_since started crashes_repeatedly on_probation=may_crash_again is_ready is_stable"
        )
    },
    "judge.pods.symptoms": {"judge.rules.pods.symptoms": "CRASHES Symptom diagnose is_stranded=is_on_unready_node"},
    "judge.progress": {
        "judge.clocks.before_pass": "advance",
        "api.messages": "own_deadline_message=missed_own_deadline",
    },
    "judge.records": {
        "judge.objects.records": (
            "Meta Template Reading=ReportedStatus Record Plain=PlainRecord read_meta read_template images "
            "template_fingerprint last_written"
        )
    },
    "judge.results": {"judge.matching.job_results": "Results=JobResults mismatch recall"},
    "judge.rows": {
        "judge.clocks.examined": "Case=ExaminedTarget",
        "judge.rules.rows": (
            "find=worst_finding off_expect=misses_expect has_changed memory=without_clocks lay_out=build_row"
        ),
    },
    "judge.saved": {"judge.saved": "Assessment=SavedJudgement"},
    "judge.snapshot": {
        "judge.objects.snapshot": "Access Availability Evaluation Departed=DeletedJob Evidence Snapshot"
    },
    "judge.summary": {
        "judge.status.summary": "Verdict SUSPENDED refusal=invalid_spec rank title verdict_of fit finish"
    },
    "kube.answers": {"assess.cel_cache": "RETRY_SECONDS Answers=CelCache"},
    "kube.client": {
        "kube.transport": "Observer verb_of",
        "kube.decoding": "ListMeta Page decode read_page",
        "kube.paging": "PAGE_SIZE",
    },
    "kube.doubts": {
        "judge.confirmation": (
            "from_silence=rests_on_inaction unproven=workloads_to_list unseen_optional=absent_optional_targets "
            "contradicted"
        ),
        "judge.holdback": "stable_in_time=once_timely_pods_are_stable vouched_for=pass_not_before",
    },
    "kube.feed": {"api.versions": "version_of", "kube.sink": "Name Sink name_of"},
    "kube.gates": {"kube.gate_store": "Gates=GateStore"},
    "kube.inquiry": {"assess.assessor": "TIMER_SLACK_SECONDS Inquiry=GateAssessor seconds_to_wake"},
    "kube.live": {"assess.live_reads": "read read_all list_pods"},
    "kube.outage": {"judge.outage": "LEAST_SECONDS KUBELETS_CATCH_UP Outage NONE latest"},
}

# By present module: methods and attributes that were renamed.
_RENAMED_METHODS = {
    "assess.assessor": "GateAssessor.judge=_judge_gathered",
    "controller.gates.events": "EventRecorder.compare=record_transition EventRecorder.own_up=warn_internal_error",
    "controller.gates.reconciler": "Reconciler.wake_all=enqueue_all",
    "judge.rules.clock": "Clock.reached=due_or_requeue Clock.overdue=overdue_or_requeue",
    "judge.rules.pods.causes": "PodCauses.upon=apply_to",
    "kube.discovery": "Lookup.doubt=refresh_soon",
    "kube.feed": "Feed.be_patient=expect_recovery",
    "kube.lease": "Elector.working=healthy",
    "kube.tombstones": "Tombstones.buries=is_deleted",
    "kube.view": (
        "View.keep=add_permanent_feed View.want=add_reader View.unwant=remove_reader View.refuse=read_was_forbidden"
    ),
}


def install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    """Finds a module of 0.1, whether or not a file of that name is left."""

    modules = frozenset(_PACKAGE + name for name in (*_MOVED, *_RENAMED_METHODS))

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in cls.modules:
            return None
        spec = PathFinder.find_spec(name, path)
        # An upgrade can leave a folder that holds only __pycache__, which has no loader.
        if spec is None or spec.loader is None:
            spec = ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    """Runs the module's own code, if it has any, and then adds the old names."""

    def __init__(self, own: Any) -> None:
        self._own = own

    def __getattr__(self, name: str) -> Any:
        return getattr(self._own, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self._own:
            self._own.exec_module(module)
        name = module.__name__.removeprefix(_PACKAGE)
        for entry in _RENAMED_METHODS.get(name, "").split():
            class_name, old, new = entry.replace("=", ".").split(".")
            owner = getattr(module, class_name)
            setattr(owner, old, getattr(owner, new, property(attrgetter(new))))
        if name in _MOVED:
            _add_aliases(module, _MOVED[name])


def _add_aliases(module: ModuleType, moved: dict[str, str]) -> None:
    aliases = {
        entry.partition("=")[0]: (_PACKAGE + home, entry.rpartition("=")[2])
        for home, entries in moved.items()
        for entry in entries.split()
    }

    def resolve(name: str) -> Any:
        if name == "__all__":
            return [each for each in (*vars(module), *aliases) if not each.startswith("_")]
        if name not in aliases:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        home, present = aliases[name]
        return getattr(importlib.import_module(home), present)

    vars(module)["__getattr__"] = resolve
