"""Carries out an undo, with the user's own credentials. Nothing else in RolloutGate changes a workload."""

from collections.abc import Callable

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.kinds import BUILT_IN
from rolloutgate.api.marks import LAST_APPLIED
from rolloutgate.kube.client import JSON_PATCH, path_of
from rolloutgate.kube.errors import ApiError, ClusterError
from rolloutgate.releases.errors import Code, ReleaseError
from rolloutgate.releases.session import Session
from rolloutgate.releases.undo import next_apply
from rolloutgate.releases.undo.planner import UndoPlan
from rolloutgate.releases.undo.step import UndoStep

_TRIES = 10
_MANAGER = "kubectl-rolloutgate"


async def dry_run(session: Session, plan: UndoPlan) -> None:
    """The API server tries every change and stores none, so missing rights and admission policies show up first."""
    for step in plan.steps:
        await _patch(session, step, dry_run=True)


async def carry_out(session: Session, plan: UndoPlan, done: Callable[[UndoStep], None]) -> None:
    await dry_run(session, plan)
    for step in plan.steps:
        try:
            await _patch(session, step, dry_run=False)
        except ClusterError as error:
            if isinstance(error, ApiError) and error.code < 500:
                raise
            raise ReleaseError(f"{step.title} may or may not have changed: {error}", Code.UNREACHABLE) from None
        done(step)


async def _patch(session: Session, step: UndoStep, *, dry_run: bool) -> None:
    """The resourceVersion moves with every status write and scaling, so a conflict alone is no reason to stop."""
    kind, namespace, name = step.key
    query = {"fieldManager": _MANAGER, **({"dryRun": "All"} if dry_run else {})}
    for _ in range(_TRIES):
        body = await session.client.find(BUILT_IN[kind], namespace, name)
        if body is None or _relied_on(body, step) != _relied_on(step.lineage.body, step):
            raise ReleaseError(f"{step.title} has changed since the plan was made. Look again first", Code.FAILED)
        annotations = {**fields.mapping(body, "metadata", "annotations"), **step.annotations}
        if record := next_apply.last_applied(body, step.to.template, step.annotations):
            annotations[LAST_APPLIED] = record
        patch = [
            {"op": "replace", "path": "/metadata/resourceVersion", "value": body["metadata"]["resourceVersion"]},
            {"op": "replace", "path": "/spec/template", "value": step.to.template},
            {
                "op": "add",
                "path": "/metadata/annotations",
                "value": {k: v for k, v in annotations.items() if v is not None},
            },
        ]
        try:
            await session.client.write("PATCH", path_of(BUILT_IN[kind], namespace, name), patch, JSON_PATCH, query)
        except ApiError as error:
            if error.code in (400, 403, 422):
                raise ReleaseError(f"{step.title} cannot be changed: {error}", Code.FAILED) from None
            if error.code != 409:
                raise
        else:
            return
    raise ReleaseError(f"{step.title} keeps changing. Try again", Code.FAILED)


def _relied_on(body: Json, step: UndoStep) -> object:
    """What the plan relied on, and what it would overwrite."""
    spec, annotations = fields.mapping(body, "spec"), fields.mapping(body, "metadata", "annotations")
    touched = [annotations.get(name) for name in step.annotations]
    return body["metadata"]["uid"], spec.get("template"), fields.flag(spec, "paused"), touched
