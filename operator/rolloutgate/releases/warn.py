"""How this package reports a problem that does not stop its work."""

import logging
from collections.abc import Callable

# Takes one line, fit to show. The command line passes one that prints it.
Warn = Callable[[str], None]


def log_warning(line: str) -> None:
    """The default. With no logging set up, Python writes the line to standard error."""
    logging.getLogger("rolloutgate").warning("%s", line)
