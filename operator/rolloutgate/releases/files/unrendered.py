"""Knows the sources of Kustomize and Helm, whose names, namespaces and images are not yet those of the release."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from rolloutgate.releases.errors import ReleaseError

# With no suffix, `kubectl apply -f` skips this file and applies the rest of the folder as it is.
BARE_KUSTOMIZATION = "Kustomization"
_KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", BARE_KUSTOMIZATION)
_CHART = "Chart.yaml"
_THEN = "and pipe that to this command, with - in place of the path"


def is_suspect(path: str) -> bool:
    return Path(path).name in (*_KUSTOMIZATIONS, _CHART) and Path(path).is_file()


def refuse(path: str, documents: Sequence[object]) -> None:
    """Raises ReleaseError, unless the file only shares the name, as one that holds a Flux Kustomization may."""
    folder = str(Path(path).parent)
    for body in (each for each in documents if isinstance(each, dict)):
        if Path(path).name == _CHART:
            if "kind" not in body:
                command = f"helm template RELEASE {shlex.quote(folder)}"
                raise ReleaseError(f"{folder} is a Helm chart. Render it with `{command}`, {_THEN}")
        elif str(body.get("apiVersion") or "kustomize.config.k8s.io/").startswith("kustomize.config.k8s.io/"):
            raise ReleaseError(kustomize_advice(folder))


def kustomize_advice(folder: str) -> str:
    return f"{folder} is a Kustomize folder. Render it with `kubectl kustomize {shlex.quote(folder)}`, {_THEN}"
