"""The one error of the Python API."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from rolloutgate.releases.errors import Code, ReleaseError

_SILENCE = logging.NullHandler()


class RolloutGateError(Exception):
    """There is no verdict: the input is bad, or the cluster or the operator cannot be reached."""

    def __init__(self, message: str, *, unreachable: bool = False) -> None:
        super().__init__(message)
        self.unreachable = unreachable


@contextmanager
def library_call() -> Iterator[None]:
    """Turns the errors of `releases` into RolloutGateError, and keeps log records off standard error."""
    # Python prints a warning that finds no handler. Those of the caller's own logging setup still get each record.
    logging.getLogger("rolloutgate").addHandler(_SILENCE)
    try:
        yield
    except ReleaseError as error:
        raise RolloutGateError(str(error), unreachable=error.code is Code.UNREACHABLE) from None
