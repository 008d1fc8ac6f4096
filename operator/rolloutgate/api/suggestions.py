"""The kubectl commands that a status suggests.

Whoever shows one completes it with the namespace, cluster and user in use, so that it is safe to paste.
"""

import re
from collections.abc import Callable

from rolloutgate.api.text import clip

# From a namespace to the flags of a command, with a space in front.
Flags = Callable[[str], str]

_NAMESPACE = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_NAME = r"[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?"
# A gate's message begins with its worst target.
_TITLE = re.compile(rf"(?P<object>\w+/\S+?)(?: in (?P<namespace>{_NAMESPACE}))?: ")
# Only the judge's own sentences, which end a message: the rest may quote other controllers. Operators up to 0.1 wrote
# them with no namespace, and `rollout resume` with no object.
_COMMAND = re.compile(
    rf"(?P<command>Delete it: kubectl delete pod {_NAME}|Resume it with kubectl rollout resume(?: \w+/{_NAME})?)"
    rf"(?: -n (?P<namespace>{_NAMESPACE}))?(?=\.?$)"
)


def delete_pod(name: str, namespace: str) -> str:
    return f"Delete it: kubectl delete pod {clip(name, 253)} -n {clip(namespace, 63)}"


def resume_deployment(name: str, namespace: str) -> str:
    return f"Resume it with kubectl rollout resume deployment/{clip(name, 253)} -n {clip(namespace, 63)}"


def namespace_only(namespace: str) -> str:
    return f" -n {namespace}" if namespace else ""


def for_target(message: str, title: str, namespace: str, flags: Flags) -> str:
    """`message` is about the object `title`, such as `Deployment/web`."""

    def completed(found: re.Match[str]) -> str:
        command = found["command"] + (f" {title.lower()}" if found["command"].endswith("rollout resume") else "")
        return command + flags(found["namespace"] or namespace)

    return _COMMAND.sub(completed, message)


def for_gate(message: str, namespace: str, flags: Flags) -> str:
    found = _TITLE.match(message)
    return for_target(message, found["object"], found["namespace"] or namespace, flags) if found else message
