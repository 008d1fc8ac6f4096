"""The bounds on input, and the error for a file that breaks them or cannot be read."""

MAX_BYTES = 512 * 2**20  # all files together
MAX_DEPTH = 200
# The values and characters that one file's YAML aliases may repeat.
MAX_ALIASED = 10_000_000

TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"


class DocumentError(Exception):
    """A mistake at one line of a file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def repeated_key(key: str) -> str:
    return f"the key {key[:80]!r} appears twice, with different values"
