"""The Jobs that the release has run, such as a migration. No undo takes back what they did."""

from collections.abc import Iterator, Sequence, Set
from datetime import datetime

from rolloutgate.api import fields, kinds
from rolloutgate.api.adoption import INSTANCE_LABEL
from rolloutgate.api.fields import Json
from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import BUILT_IN, Key
from rolloutgate.api.marks import HELM_RELEASE
from rolloutgate.judge.matching.matches import earlier_rows
from rolloutgate.judge.objects.records import Meta, read_meta, read_template
from rolloutgate.judge.rules import passes
from rolloutgate.kube.errors import ApiError
from rolloutgate.releases import revisions
from rolloutgate.releases.session import Session
from rolloutgate.releases.targets import hooks
from rolloutgate.releases.undo.step import Obstacle, UndoStep, listed

# A Job with the same value as a workload for one of these is of the same application.
_SAME_APPLICATION = (INSTANCE_LABEL, HELM_RELEASE, "app.kubernetes.io/name", "app")


async def job_warnings(
    session: Session, gate: Gate | None, steps: Sequence[UndoStep], *, previous: bool = False
) -> list[str]:
    """Those among the gate's targets, and others, such as hooks, that belong with its workloads."""
    rows = [row for row in earlier_rows(gate).values() if row.key.kind == kinds.JOB and row.uid] if gate else []
    # A gate in the cluster knows which Jobs were there at its last pass. That is no help in going back beyond it.
    knows = gate is not None and bool(gate.name) and not previous
    earlier = {row.uid for row in rows if knows and row.last_passed_fingerprint == passes.job_fingerprint(row.uid)}
    targets = {row.uid for row in rows}
    # One that has been cleaned up has left only its result.
    brought = {image for step in steps for image in _images_brought(step)}
    ran = {
        row.key
        for row in rows
        if row.result and (row.uid not in earlier or brought & {*row.result.containers.values()})
    }
    warnings = []
    for namespace in sorted({step.key.namespace for step in steps}):
        beside = [step for step in steps if step.key.namespace == namespace]
        try:
            async for job in session.client.each_item(BUILT_IN[kinds.JOB], namespace):
                meta = read_meta(kinds.JOB, job)
                if meta.uid in targets:
                    ran.discard(meta.key)
                known = {"is_target": meta.uid in targets, "at_last_pass": meta.uid in earlier}
                if any(_is_run_by(job, step, **known) for step in beside):
                    ran.add(meta.key)
        except ApiError as error:
            if error.code != 403:
                raise
            warnings.append(f"you may not list Jobs in namespace {namespace}, so check whether a migration has run")
    return [*_describe(ran, session.namespace), *warnings]


def _images_brought(step: UndoStep) -> set[str]:
    return {*step.present_images.values()} - {*step.to.images.values()}


def _is_run_by(job: Json, step: UndoStep, *, is_target: bool, at_last_pass: bool) -> bool:
    """Whether the release that `step` takes back has run this Job."""
    meta, status = read_meta(kinds.JOB, job), fields.mapping(job, "status")
    if not any(fields.count(status, name) for name in ("active", "succeeded", "failed")):
        return False
    if meta.owner_kind == kinds.CRON_JOB.name or hooks.is_outside_a_release(meta.annotations):
        return False
    template = read_template(fields.mapping(job, "spec", "template"))
    images = {*template.containers.values(), *template.init_containers.values()}
    # A pipeline may migrate first, so that the gate passes once more before the workloads change.
    if images & _images_brought(step):
        return meta.created >= step.to.created
    replaced = {*step.to.images.values()} - {*step.present_images.values()}
    if at_last_pass or images & replaced or meta.created < _boundary(step):
        return False
    return is_target or _is_same_application(meta, step.lineage.workload.meta)


def _boundary(step: UndoStep) -> datetime:
    """A Job from before this moment is the old release's. With no pass to go by, it is of the nearer of the two."""
    if step.passed_at:
        return step.passed_at.replace(microsecond=0)
    released = step.lineage.workload.template_written or (step.current or step.to).created
    return step.to.created + (released - step.to.created) / 2


def _is_same_application(job: Meta, workload: Meta) -> bool:
    ours, theirs = ({**each.annotations, **each.labels} for each in (job, workload))
    name = next((name for name in _SAME_APPLICATION if name in ours and name in theirs), None)
    return name is not None and ours[name] == theirs[name]


def _describe(ran: Set[Key], namespace: str) -> Iterator[str]:
    if ran:
        titles = listed(sorted(revisions.title(key, namespace) for key in ran))
        yield Obstacle(
            f"this release has already run {titles}, and an undo does not take that back. "
            "Check that the old revision works with what it changed, such as a migrated database"
        )
