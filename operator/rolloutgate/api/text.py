"""Words for messages: bounded, on one line, and safe whoever wrote them."""


def clip(words: str, length: int = 300) -> str:
    """Another program's text as one bounded line, without control characters or a final full stop."""
    words = words[: length * 4]
    if not words.isprintable():
        words = "".join(each if each.isprintable() else " " for each in words)
    words = " ".join(words.split()).rstrip(".")
    return words if len(words) <= length else words[: length - 1] + "…"


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def object_title(kind: str, name: str, namespace: str, relative_to: str) -> str:
    """`Deployment/web`, or `Deployment/web in shop` if it is in another namespace than `relative_to`."""
    title = clip(f"{kind}/{name}" if name else kind, 320)
    return title if namespace in ("", relative_to) else f"{title} in {clip(namespace)}"
