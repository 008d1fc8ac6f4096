"""Runs a command's work against the cluster."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from rolloutgate.cli import terminal
from rolloutgate.kube.credentials import Credentials
from rolloutgate.releases.session import Address, Session, open_session

T = TypeVar("T")


class _Warnings(logging.Handler):
    """Prints log records as a command's own warnings."""

    def emit(self, record: logging.LogRecord) -> None:
        terminal.warn(record.getMessage())


_SILENCE, _WARNINGS = logging.NullHandler(), _Warnings(logging.WARNING)


def run(
    address: Address,
    work: Callable[[Session], Awaitable[T]],
    *,
    login_seconds: float | None = None,
    credentials: Credentials | None = None,
) -> T:
    """The options are those of `open_session`."""

    async def connected() -> T:
        async with open_session(address, login_seconds=login_seconds, credentials=credentials) as session:
            return await work(session)

    # The watches log for an operator. A command says what matters in its own words, and passes on trouble with a login.
    logging.getLogger("rolloutgate").addHandler(_SILENCE)
    logging.getLogger("rolloutgate.kube.kubeconfig").addHandler(_WARNINGS)
    return asyncio.run(connected())
