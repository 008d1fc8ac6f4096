"""The workload's own annotations that go back with its pod template."""

from rolloutgate.api import fields, kinds
from rolloutgate.api.gate import Gate
from rolloutgate.api.marks import LAST_APPLIED
from rolloutgate.releases import revisions
from rolloutgate.releases.revisions import Revision, RevisionHistory
from rolloutgate.releases.targets import stamps
from rolloutgate.releases.undo.warnings import expectations_for

# A Deployment passes its other annotations on to its ReplicaSet, so those belong to the revision.
_BOOKKEEPING = frozenset(
    {
        revisions.REVISION_ANNOTATION,
        "deployment.kubernetes.io/revision-history",
        "deployment.kubernetes.io/desired-replicas",
        "deployment.kubernetes.io/max-replicas",
        "deprecated.deployment.rollback.to",
        LAST_APPLIED,
    }
)


def annotation_changes(gate: Gate | None, history: RevisionHistory, to: Revision) -> dict[str, str | None]:
    """A Deployment gets the revision's, as with kubectl. The other kinds get those that name a release.

    Left in place, the newer release's stamp would let a gate pass that release on the older template.
    """
    present = fields.mapping(history.body, "metadata", "annotations")
    if history.workload.meta.key.kind == kinds.DEPLOYMENT:
        names = {*present, *to.annotations} - _BOOKKEEPING
    else:
        expected = (name for expect in expectations_for(gate, history) for name in expect.annotations)
        names = {revisions.CHANGE_CAUSE, stamps.ANNOTATION, *expected}
    return {name: to.annotations.get(name) for name in sorted(names) if present.get(name) != to.annotations.get(name)}
