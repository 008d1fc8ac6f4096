"""What a pod template reads, and what `undo` makes of the state of those objects."""

from datetime import timedelta

import pytest

from hack.objects import workload
from rolloutgate.api import kinds
from rolloutgate.judge.trim import trim
from rolloutgate.releases.revisions import Revision, RevisionHistory
from rolloutgate.releases.undo import surroundings
from rolloutgate.releases.undo.references import references_of
from rolloutgate.releases.undo.step import Obstacle, UndoStep
from rolloutgate.releases.undo.surroundings import Found
from tests.judge.objects import T0

LATER = T0 + timedelta(hours=1)


def volume(**source):
    return {"pod": {"volumes": [{"name": "v", **source}]}}


def step(old, present):
    body = workload(**present)
    revision = Revision(1, "a", T0, workload(**old)["spec"]["template"], {})
    return UndoStep("Deployment/web", RevisionHistory(body, trim(kinds.DEPLOYMENT, body), [revision]), revision, {})


@pytest.mark.parametrize(
    ("fields", "gone"),
    [
        (volume(configMap={"name": "a"}), "ConfigMap/a"),
        (volume(secret={"secretName": "a"}), "Secret/a"),
        (volume(persistentVolumeClaim={"claimName": "a"}), "PersistentVolumeClaim/a"),
        (volume(projected={"sources": [{"secret": {"name": "a"}}, {"serviceAccountToken": {}}]}), "Secret/a"),
        ({"pod": {"initContainers": [{"name": "i", "envFrom": [{"secretRef": {"name": "a"}}]}]}}, "Secret/a"),
        ({"container": {"env": [{"valueFrom": {"configMapKeyRef": {"name": "a", "key": "k"}}}]}}, "ConfigMap/a"),
        ({"pod": {"serviceAccountName": "a"}}, "ServiceAccount/a"),
        (volume(configMap={"name": "a", "optional": True}), None),
        (volume(emptyDir={}), None),
        ({"pod": {"imagePullSecrets": [{"name": "a"}], "serviceAccountName": "default"}}, None),
    ],
)
def test_what_pods_cannot_start_without(fields, gone):
    undo = step(fields, {})
    warnings = list(surroundings.missing(undo, dict.fromkeys(references_of(undo.to.template), Found(exists=False))))
    assert [(f"gone: {gone}." in each, isinstance(each, Obstacle)) for each in warnings] == [(True, True)] * bool(gone)


@pytest.mark.parametrize(
    ("old", "present", "written", "warns"),
    [
        (("configMap", "a", {}), ("a", {}), LATER, True),
        (("configMap", "a", {}), ("a", {}), T0, False),
        # A new chart version rewrites every label. The checksum says that the data are the same.
        (("configMap", "a", {"checksum/config": "1"}), ("a", {"checksum/config": "1"}), LATER, False),
        (("configMap", "a", {"checksum/config": "1"}), ("a", {"checksum/config": "2"}), T0, True),
        (("configMap", "a", {"config-hash": "1"}), ("a", {"config-hash": "2"}), None, True),
        (("configMap", "a-1", {"checksum/config": "1"}), ("a-2", {"checksum/config": "2"}), T0, False),
        (("configMap", "a", {"git-sha": "1"}), ("a", {"git-sha": "2"}), T0, False),
        (("secret", "a", {}), ("a", {}), LATER, False),
        (("secret", "a", {"checksum/secret": "1"}), ("a", {"checksum/secret": "2"}), LATER, True),
    ],
)
def test_which_configuration_counts_as_changed(old, present, written, warns):
    kind, *old = old
    undo = step(*(volume(**{kind: {"name": name}}) | {"annotations": marks} for name, marks in (old, present)))
    found = dict.fromkeys(references_of(undo.to.template), written and Found(True, written=written))
    assert bool(list(surroundings.changed(undo, found, T0))) is warns
