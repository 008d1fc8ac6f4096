"""The ways in which work on a release can end."""

from enum import IntEnum


class Code(IntEnum):
    """The command line exits with these numbers. Pipelines act on them, so each means one thing."""

    PASSED = 0
    FAILED = 1
    BAD_INPUT = 2
    UNFINISHED = 3
    SUPERSEDED = 4
    UNREACHABLE = 5
    # Python's own code for these three would be 1, on which a pipeline may roll a release back.
    INTERNAL_ERROR = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


class ReleaseError(Exception):
    """Work that cannot go on. The text is one line, fit to show."""

    def __init__(self, message: str, code: Code = Code.BAD_INPUT) -> None:
        super().__init__(message)
        self.code = code
