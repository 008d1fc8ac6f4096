"""Marks each workload with a hash of its manifest, so that any change to it also changes the gate."""

from collections.abc import Sequence
from typing import Any

from rolloutgate.api import fields, kinds
from rolloutgate.api.gate import digest
from rolloutgate.releases.files.manifests import Manifest

ANNOTATION = "rolloutgate.io/stamp"
_WORKLOADS = kinds.WORKLOADS | {kinds.JOB, kinds.CRON_JOB, kinds.POD}


def stamp_of(manifest: Manifest) -> str:
    return fields.text(fields.mapping(manifest.body, "metadata", "annotations"), ANNOTATION)


def stamped(targets: Sequence[Manifest], release: str) -> list[Manifest]:
    """The stamp goes on the object, not on its pod template, so it restarts no pod and a Job accepts it."""
    hashes = {
        index: digest(_annotated(each, None))
        for index, each in enumerate(targets)
        if each.kind in _WORKLOADS or each.kind not in kinds.BUILT_IN
    }
    whole = [release, sorted(hashes.values())]
    for index in hashes:
        # A Job that deletes itself runs again with every release, and its last result must not count for the next.
        if _deletes_itself(targets[index]):
            hashes[index] = digest([hashes[index], whole])
    return [
        each._replace(body=_annotated(each, hashes[index])) if index in hashes else each
        for index, each in enumerate(targets)
    ]


def _deletes_itself(manifest: Manifest) -> bool:
    return (
        manifest.kind == kinds.JOB and fields.mapping(manifest.body, "spec").get("ttlSecondsAfterFinished") is not None
    )


def _annotated(manifest: Manifest, stamp: str | None) -> dict[str, Any]:
    meta = manifest.body["metadata"]
    annotations = {**fields.mapping(meta, "annotations"), ANNOTATION: stamp}
    return {**manifest.body, "metadata": {**meta, "annotations": annotations}}
