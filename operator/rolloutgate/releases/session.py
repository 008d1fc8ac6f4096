"""One connection to a cluster, with the user's own credentials."""

import asyncio
import shlex
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from rolloutgate.api.gate import Gate, read_gate
from rolloutgate.api.kinds import GATES
from rolloutgate.kube.client import Client, Query
from rolloutgate.kube.credentials import Credentials
from rolloutgate.kube.errors import ApiError, ClusterError, ConfigurationError
from rolloutgate.kube.kubeconfig.impersonation import Impersonation
from rolloutgate.releases.errors import Code, ReleaseError

NO_CRD = "the cluster has no RolloutGate CRD. Install the operator, or name an object, such as deploy/web"


class Address(NamedTuple):
    """Which cluster, namespace and user, as the flags gave them."""

    kubeconfig: str | None
    context: str | None
    namespace: str | None
    as_user: str | None = None
    as_groups: Sequence[str] | None = None

    @property
    def suggested_kubeconfig(self) -> str | None:
        """For a suggested command. A pipe, as from `<(...)`, cannot be read again, so it becomes the word FILE."""
        return "FILE" if self.kubeconfig and Path(self.kubeconfig).is_fifo() else self.kubeconfig

    def flags(self, namespace: str | None) -> str:
        """What makes a suggested command reach the same cluster as the same user, with a space in front."""
        given = [
            ("-n", namespace),
            ("--context", self.context),
            ("--kubeconfig", self.suggested_kubeconfig),
            ("--as", self.as_user),
            *(("--as-group", group) for group in self.as_groups or ()),
        ]
        return "".join(f" {flag} {shlex.quote(value)}" for flag, value in given if value)


def impersonation(user: str | None, groups: Sequence[str] | None) -> Impersonation | None:
    return Impersonation(user or "", tuple(groups or ())) if user or groups else None


class Session(NamedTuple):
    """An open client, and the namespace that the user or the kubeconfig chose."""

    client: Client
    namespace: str
    address: Address

    def flags(self, namespace: str) -> str:
        return self.address.flags(namespace)

    async def gate(self, name: str) -> Gate:
        try:
            body = await self.client.find(GATES, self.namespace, name)
        except ApiError as error:
            raise _without_crd(error) from None
        if body is None:
            raise ReleaseError(f"there is no gate named {name} in namespace {self.namespace}")
        return read_gate(body)

    async def gates(self, namespace: str | None, query: Query) -> list[Gate]:
        try:
            return [read_gate(body) for body in await self.client.items(GATES, namespace, query)]
        except ApiError as error:
            raise _without_crd(error) from None


@asynccontextmanager
async def open_session(
    address: Address, *, login_seconds: float | None = None, credentials: Credentials | None = None
) -> AsyncIterator[Session]:
    """Any ClusterError inside it becomes a ReleaseError.

    With the `credentials` of an earlier session, the kubeconfig is not read again. By default a credential plugin takes
    as long as it likes, since it may be waiting for a person.
    """
    try:
        async with Client(credentials) if credentials else await _log_in(address, login_seconds) as client:
            yield Session(client, address.namespace or client.credentials.namespace, address)
    except ConfigurationError as error:
        raise ReleaseError(str(error)) from None
    except ClusterError as error:
        raise ReleaseError(str(error), Code.UNREACHABLE) from None


async def _log_in(address: Address, seconds: float | None) -> Client:
    act_as = impersonation(address.as_user, address.as_groups)
    try:
        return await asyncio.wait_for(Client.connect(address.kubeconfig, address.context, act_as), seconds)
    except TimeoutError:
        raise ReleaseError("the kubeconfig's credential plugin gave no answer in time", Code.UNREACHABLE) from None


def _without_crd(error: ApiError) -> Exception:
    return ReleaseError(NO_CRD, Code.UNREACHABLE) if error.code == 404 else error
