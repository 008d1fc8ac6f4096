"""How this package reports a problem that does not stop its work."""

from collections.abc import Callable

# Takes one line, fit to show. The command line prints it, and the Python API collects it.
Warn = Callable[[str], None]
