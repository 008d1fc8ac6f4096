"""For a wait with -l or --all: the releases that have just been installed, and whose gates come seconds later."""

import time
from collections.abc import Mapping

from rolloutgate.api.adoption import QUIET_SECONDS
from rolloutgate.api.gate import Gate
from rolloutgate.kube.client import Query
from rolloutgate.kube.sink import Name
from rolloutgate.releases.adoption.live import LiveMembers
from rolloutgate.releases.wait.deletions import AbsenceTimer

_RECHECK_SECONDS = 1
# Under -l. A gate's labels are not known until it exists, and another team's release must not hold the wait up.
_LONGEST_SECONDS = 3 * QUIET_SECONDS


class UnadoptedReleases:
    """Follows them through one wait."""

    def __init__(self, namespace: str, query: Query) -> None:
        self._namespace, self._query = namespace, query
        self._missing: set[str] = set()
        self._listed_at = 0.0
        self._absences = AbsenceTimer()

    async def names(self, gates: Mapping[Name, Gate], members: LiveMembers) -> list[str]:
        """Those still to wait for, beside the selected `gates`. Raises ClusterError."""
        adoption = next((gate.adoption for gate in gates.values() if gate.adoption), None)
        if adoption is None:
            return []
        present = {name for _, name in gates}
        self._missing -= present
        if not self._missing or time.monotonic() - self._listed_at >= _RECHECK_SECONDS:
            self._missing = await members.gates_to_come(self._namespace, adoption, self._query) - present
            self._listed_at = time.monotonic()
        given_up = self._absences.overdue(self._missing, _LONGEST_SECONDS) if self._query else set()
        return sorted(self._missing - given_up)
