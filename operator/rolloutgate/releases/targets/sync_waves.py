"""Puts a gate in the last Argo CD sync wave of its targets. In an earlier one, each would wait for the other."""

import re
from collections.abc import Sequence
from typing import Any

from rolloutgate.api import fields
from rolloutgate.api.fields import Json
from rolloutgate.api.text import clip
from rolloutgate.releases.files.manifests import Manifest
from rolloutgate.releases.targets import hooks
from rolloutgate.releases.warn import Warn

ANNOTATION = "argocd.argoproj.io/sync-wave"
# Argo CD falls back on this, even for an object that is not a hook.
_HELM_WEIGHT = "helm.sh/hook-weight"
_INTEGER = re.compile(r"([-+]?)0*([0-9]{1,19})")


def wave_of(metadata: Json) -> int:
    """The wave in which Argo CD applies an object. It ignores a value that is not an integer."""
    annotations = fields.mapping(metadata, "annotations")
    waves = (_integer(fields.text(annotations, key)) for key in (ANNOTATION, _HELM_WEIGHT))
    return next((wave for wave in waves if wave is not None), 0)


def in_last_wave(metadata: dict[str, Any], targets: Sequence[Manifest], warn: Warn) -> dict[str, Any]:
    """The gate's metadata, with the annotation if it needs one."""
    waves = [wave_of(each.body["metadata"]) for each in targets if _in_sync_phase(each)]
    if not waves:
        return metadata
    last = max(waves)
    annotations = fields.mapping(metadata, "annotations")
    named = annotations.get(ANNOTATION)
    if named is None and wave_of(metadata) == last:
        return metadata
    if named is not None and _integer(str(named)) != last:
        warn(f"moved the gate from sync wave {clip(repr(named), 40)} to {last}, which is the last wave of its targets")
    return {**metadata, "annotations": {**annotations, ANNOTATION: str(last)}}


def _in_sync_phase(manifest: Manifest) -> bool:
    """Each phase has waves of its own, so that of a PreSync hook says nothing about the gate's."""
    phases = hooks.phases_of(manifest)
    return not phases or "Sync" in phases


def _integer(text: str) -> int | None:
    """As Go's strconv.Atoi reads it: a sign and ASCII digits, with no spaces, within 64 bits."""
    found = _INTEGER.fullmatch(text)
    value = int(found[1] + found[2]) if found else None
    return value if value is not None and -(2**63) <= value < 2**63 else None
