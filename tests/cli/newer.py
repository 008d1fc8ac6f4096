"""Statuses as a later version of the operator would write them."""

import msgspec

from rolloutgate.api.gate import checksum
from rolloutgate.api.status import Status


def signed(uid, status):
    return {**status, "checksum": checksum(uid, msgspec.convert(status, Status))}
