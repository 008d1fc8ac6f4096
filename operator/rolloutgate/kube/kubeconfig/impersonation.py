"""Acting as another user."""

from typing import NamedTuple
from urllib.parse import quote

from rolloutgate.kube.kubeconfig.entries import User

# What a header's name may hold besides letters and digits, less the % that escapes the rest.
_HEADER_PUNCTUATION = "!#$&'*+-.^_`|~"


class Impersonation(NamedTuple):
    """Whom to act as: kubectl's --as and --as-group. Empty fields are left to the kubeconfig."""

    user: str = ""
    groups: tuple[str, ...] = ()
    uid: str = ""
    # Pairs of key and value. A key may repeat.
    extra: tuple[tuple[str, str], ...] = ()

    def headers(self) -> list[tuple[str, str]]:
        return [
            *([("Impersonate-User", self.user)] if self.user else []),
            *([("Impersonate-Uid", self.uid)] if self.uid else []),
            *(("Impersonate-Group", group) for group in self.groups),
            *((f"Impersonate-Extra-{quote(key, safe=_HEADER_PUNCTUATION)}", value) for key, value in self.extra),
        ]


def combine(flags: Impersonation, user: User) -> Impersonation:
    """Each flag replaces its own field of the kubeconfig's user, and leaves the others. Raises ValueError."""
    extra = tuple((key, value) for key, values in user.as_user_extra.items() for value in values)
    result = Impersonation(flags.user or user.as_user, flags.groups or user.as_groups, user.as_uid, extra)
    if not result.user and flags.groups:
        raise ValueError("--as-group needs a user to act as. Add --as")
    if not result.user and any(result):
        raise ValueError("the kubeconfig's as-groups, as-uid and as-user-extra need a user to act as. Add as, or --as")
    if not all(value.isprintable() for _, value in result.headers()):
        raise ValueError("a name to act as has a line break or a control character in it")
    return result
