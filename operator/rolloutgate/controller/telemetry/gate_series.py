"""Each gate's series. They are built at scrape time, so they vanish with the gate.

They are written as text here, because prometheus_client takes several times as long, and holds up verdicts meanwhile.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice

from rolloutgate.api.gate import Gate
from rolloutgate.api.kinds import POD
from rolloutgate.api.reasons import Outcome, State
from rolloutgate.api.status import Status, TargetStatus
from rolloutgate.controller.telemetry.check_series import last_value

_SAMPLES_PER_PIECE = 200
_ByGate = Mapping[tuple[str, str], int]
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", '"': r"\""})


def label_name(key: str) -> str:
    return "label_" + re.sub("[^a-zA-Z0-9_]", "_", key)


def unavailable_targets(gate: Gate, status: Status) -> int:
    """Counts the targets that have passed before and now have no available pod, whatever the gate's state.

    All pods that selectors match count as one target, which is unavailable if none of them is available.
    """
    down = [row for row in status.targets if row.desired and row.available == 0 and _has_passed_before(row)]
    if not down or isinstance(gate.spec, str):
        return len(down)
    named = {target.name for target in gate.spec.targets if target.kind == POD.name}
    selected = {row.key: row for row in status.targets if row.kind == POD.name and row.name not in named}
    alone = sum(row.key not in selected for row in down)
    return alone + (alone < len(down) and not any(row.available for row in selected.values()))


def _has_passed_before(row: TargetStatus) -> bool:
    return bool(row.last_passed_revision) or row.state in (State.PASSED, State.DEGRADED)


_COUNTS: tuple[tuple[str, str, Callable[[Gate, Status], int]], ...] = (
    ("targets", "Objects that the gate judges.", lambda _, s: s.metrics.targets_total),
    ("targets_ready", "Targets that have passed.", lambda _, s: s.metrics.targets_ready),
    ("targets_unavailable", "Released targets with no available pod.", unavailable_targets),
    ("pods_desired", "Pods that the targets want.", lambda _, s: s.metrics.pods_desired),
    ("pods_updated", "Pods of the current revisions.", lambda _, s: s.metrics.pods_updated),
    ("pods_available", "Available pods, of any revision.", lambda _, s: s.metrics.pods_available),
    ("releases_reverted_total", "Releases that passed, and were rolled back later.", lambda _, s: s.releases.reverted),
    ("recoveries_total", "Returns to health from Failed or Degraded.", lambda _, s: s.releases.recoveries),
    ("recovery_seconds_total", "The time that those took.", lambda _, s: s.releases.recovery_seconds),
)
_TIMESTAMPS: tuple[tuple[str, str, Callable[[Status], datetime | None]], ...] = (
    ("attempt_start", "When the attempt began.", lambda s: s.attempt.start_time),
    ("attempt_completion", "When the attempt reached its verdict.", lambda s: s.attempt.completion_time),
    ("last_progress", "When the attempt last made progress.", lambda s: s.attempt.last_progress_time),
    ("state_change", "When the gate entered its state.", lambda s: s.state_since),
)


def render(gates: Iterable[Gate], copied_labels: Sequence[str], unread: _ByGate | None = None) -> bytes:
    return b"".join(render_in_pieces(gates, copied_labels, unread or {}))


def render_in_pieces(gates: Iterable[Gate], copied_labels: Sequence[str], unread: _ByGate) -> Iterator[bytes]:
    """In Prometheus's text format. No piece takes long to make. `unread` counts the targets that cannot be read."""
    judged = []
    for index, gate in enumerate(gates, 1):
        if gate.status:
            judged.append((_labels(gate=gate.name, namespace=gate.namespace), gate, gate.status))
        if index % _SAMPLES_PER_PIECE == 0:
            yield b""
    for name, help_text, samples in _families(judged, copied_labels, unread):
        name = f"rolloutgate_{name}"
        kind = "counter" if name.endswith("_total") else "gauge"
        yield f"# HELP {name} {help_text}\n# TYPE {name} {kind}\n".encode()
        while piece := [
            f"{name}{{{labels}}} {float(value)}\n" for labels, value in islice(samples, _SAMPLES_PER_PIECE)
        ]:
            yield "".join(piece).encode()


def _families(
    judged: Sequence[tuple[str, Gate, Status]], copied_labels: Sequence[str], unread: _ByGate
) -> Iterator[tuple[str, str, Iterator[tuple[str, float]]]]:
    """Each one's name, help text and samples. `judged` holds each gate with the labels that name it."""
    states = [(state, _labels(state=state)) for state in State]
    yield (
        "state",
        "1 for the gate's state, else 0.",
        ((f"{own},{label}", int(status.state is state)) for own, _, status in judged for state, label in states),
    )
    yield (
        "info",
        "The reason and the release.",
        ((f"{own},{_labels(reason=status.reason, release=status.attempt.release)}", 1) for own, _, status in judged),
    )
    copied = {label_name(key): key for key in copied_labels}
    yield (
        "labels",
        "The gate's labels that --metric-labels names.",
        (
            (f"{own},{_labels(**{name: gate.labels.get(key, '') for name, key in copied.items()})}", 1)
            for own, gate, _ in (judged if copied else ())
        ),
    )
    for name, help_text, count in _COUNTS:
        yield name, help_text, ((own, count(gate, status)) for own, gate, status in judged)
    yield (
        "releases_total",
        "Releases since the gate was made, by their first verdict.",
        (
            (f'{own},outcome="{outcome}"', count)
            for own, _, status in judged
            for outcome, count in ((Outcome.PASSED, status.releases.passed), (Outcome.FAILED, status.releases.failed))
        ),
    )
    rolled_back = ((own, 1) for own, _, status in judged if status.rolled_back)
    yield "rolled_back", "1 while the gate's release is rolled back.", rolled_back
    unread_counts = ((own, unread.get((gate.namespace, gate.name), 0)) for own, gate, _ in judged)
    yield "targets_unreadable", "Targets that the operator cannot read.", unread_counts
    for name, help_text, moment in _TIMESTAMPS:
        known = ((own, when.timestamp()) for own, _, status in judged if (when := moment(status)))
        yield f"{name}_timestamp_seconds", help_text, known
    checks = [(own, row) for own, _, status in judged for row in status.checks]
    yield (
        "check_passed",
        "1 if the check has passed in this attempt.",
        ((f"{own},{_labels(check=row.name)}", int(row.state is State.PASSED)) for own, row in checks),
    )
    yield (
        "check_value",
        "The value of the check's latest sample in this attempt.",
        ((f"{own},{_labels(check=row.name)}", value) for own, row in checks if (value := last_value(row)) is not None),
    )


def _labels(**values: str) -> str:
    return ",".join([f'{name}="{value.translate(_ESCAPES)}"' for name, value in values.items()])
