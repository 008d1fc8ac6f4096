"""How a wait reports on itself while it runs."""

from collections.abc import Sequence
from typing import Protocol

from rolloutgate.releases.wait.observation import Observation


class Progress(Protocol):
    """Receives a wait's progress. The command line draws it."""

    def show(self, observations: Sequence[Observation], /) -> None:
        """The latest observation of each gate, which may be the same as the last."""

    def note(self, message: str, /) -> None:
        """News about the API server or the operator, such as that it does not answer."""

    def tick(self) -> None:
        """Time has passed."""


class NoProgress:
    """Shows nothing, for a caller that wants only the result."""

    def show(self, observations: Sequence[Observation], /) -> None:
        pass

    def note(self, message: str, /) -> None:
        pass

    def tick(self) -> None:
        pass
