"""Which targets count as unavailable. That figure pages someone."""

from types import SimpleNamespace

import pytest

from rolloutgate.api.gate import Gate
from rolloutgate.api.reasons import Reason, State
from rolloutgate.api.selectors import Selector
from rolloutgate.api.spec import Spec, Target
from rolloutgate.api.status import TargetStatus
from rolloutgate.controller.telemetry.gate_series import unavailable_targets

SPEC = Spec((Target("Deployment", name="web"), Target("Pod", name="named"), Target("Pod", selector=Selector())))


def row(kind, name, available, state=State.PASSED, desired=1, **fields):
    return TargetStatus(
        "v1", kind, state, Reason.ROLLING_OUT, name=name, desired=desired, available=available, **fields
    )


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        pytest.param([row("Deployment", "web", 0)], 1, id="passed, then down"),
        pytest.param([row("Deployment", "web", 1, desired=3)], 0, id="short of pods"),
        pytest.param([row("Deployment", "web", 0, desired=0)], 0, id="scaled to zero"),
        pytest.param([row("Deployment", "web", 0, State.PROGRESSING)], 0, id="first install"),
        pytest.param([row("Deployment", "web", 0, State.PROGRESSING, last_passed_revision="a")], 1, id="hotfix"),
        pytest.param([row("Pod", "a", 0), row("Pod", "b", 1)], 0, id="one selected pod of two"),
        pytest.param([row("Pod", "a", 0), row("Pod", "b", 0)], 1, id="every selected pod"),
        pytest.param([row("Pod", "named", 0), row("Pod", "b", 1)], 1, id="a named pod"),
    ],
)
def test_unavailable_targets(rows, count):
    assert unavailable_targets(Gate(namespace="shop", name="gate", spec=SPEC), SimpleNamespace(targets=rows)) == count
