"""What the Python API returns."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The state of one object, or of one saved gate."""

    kind: str
    namespace: str
    name: str
    # Passed, Progressing, Failed or Degraded.
    state: str
    reason: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a check or a wait ended. It is true only if it passed."""

    # Passed or Failed. A check may also give Progressing, and a wait TimedOut or Superseded.
    outcome: str
    reason: str
    message: str
    # Worst first.
    verdicts: tuple[Verdict, ...]
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return self.outcome == "Passed"

    def __bool__(self) -> bool:
        # Otherwise `assert wait_for_gate(...)` would accept a failed release.
        return self.passed
