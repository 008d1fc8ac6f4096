"""A Job, trimmed."""

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.judge.objects.conditions import ObjectCondition, read_conditions
from rolloutgate.judge.objects.records import Meta, Record, read_template, template_fingerprint

_OWN_CONTROLLER = "kubernetes.io/job-controller"


class Job(Record, frozen=True, gc=False, kw_only=True):
    """A Job's conditions and counts."""

    complete: bool
    failure: ObjectCondition | None
    suspended: bool
    succeeded: int
    active: int
    started: bool = False
    # Another controller, such as MultiKueue, runs it. Its pods may be in another cluster.
    managed_by: str = ""

    @property
    def finished(self) -> bool:
        return self.complete or self.failure is not None


def trim(meta: Meta, body: Json) -> Job:
    spec, status = fields.mapping(body, "spec"), fields.mapping(body, "status")
    true = {name: each for name, each in read_conditions(status).items() if each.true}
    template = fields.mapping(spec, "template")
    return Job(
        meta=meta,
        fingerprint=template_fingerprint(template),
        template=read_template(template),
        complete="Complete" in true,
        failure=true.get("Failed"),
        suspended=fields.flag(spec, "suspend"),
        succeeded=fields.count(status, "succeeded"),
        active=fields.count(status, "active"),
        started=bool(status.get("startTime")),
        managed_by="" if spec.get("managedBy") == _OWN_CONTROLLER else fields.text(spec, "managedBy"),
    )
