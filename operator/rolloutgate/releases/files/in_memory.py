"""Objects that a Python caller passes as dicts. They are held to the same rules as those in a JSON file."""

import json
from collections.abc import Mapping
from datetime import date
from typing import Any

from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files import json_documents, limits
from rolloutgate.releases.files.limits import DocumentError


def document(body: Mapping[str, Any], index: int) -> tuple[str, Any]:
    """Its place, for messages, and a copy that holds only JSON's types."""
    place = f"<object {index}>"
    try:
        ((_, copy),) = json_documents.load(json.dumps(body, default=_as_json))
    except RecursionError:
        raise ReleaseError(f"{place}: {limits.TOO_DEEP}") from None
    except (TypeError, ValueError, DocumentError) as error:
        raise ReleaseError(f"{place}: {error}") from None
    return place, copy


def _as_json(value: object) -> object:
    # PyYAML and the `kubernetes` package read a timestamp as a datetime.
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a value of type {type(value).__name__}, which JSON does not have")
