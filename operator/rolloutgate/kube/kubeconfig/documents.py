"""The YAML or JSON of a kubeconfig or a plugin's answer. Both hold secrets, so no error quotes them."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import yaml

T = TypeVar("T")


class _Loader(yaml.SafeLoader):
    """Leaves as text what kubectl leaves as text: dates, `12:30` and `=`."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        tag: str = super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
        is_text = tag.endswith((":timestamp", ":value")) or (tag.endswith((":int", ":float")) and ":" in value)
        return self.DEFAULT_SCALAR_TAG if is_text else tag


def parse(content: bytes) -> Any:
    """The first document, or None if there is none. Raises ValueError."""
    try:
        # JSON may be indented with tabs, which YAML forbids.
        with suppress(ValueError):
            return json.loads(content)
        return next(yaml.load_all(content, _Loader), None)
    except yaml.MarkedYAMLError as error:
        place = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"it is not valid YAML{place}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError):  # The last three come from tags such as !!int.
        raise ValueError("it is not valid YAML") from None


def convert(value: object, kind: type[T], what: str) -> T:
    """As in kubectl, a field that is null or unknown is ignored. Raises ValueError, which names `what`."""
    try:
        return msgspec.convert({} if value is None else _without_nulls(value), kind)
    except msgspec.ValidationError as error:
        advice = ". Put it in quotes" if re.match(r"Expected `str`, got `(int|float|bool)`", str(error)) else ""
        raise ValueError(f"{what} is malformed: {str(error).replace('$.', '')}{advice}") from None
    except RecursionError:
        raise ValueError(f"{what} is nested too deeply") from None


def _without_nulls(value: object) -> object:
    if isinstance(value, list):
        return ["" if each is None else _without_nulls(each) for each in value]
    if isinstance(value, dict):
        # An extension is handed on as it is.
        kept = {key: each for key, each in value.items() if each is not None}
        return {key: each if key == "extension" else _without_nulls(each) for key, each in kept.items()}
    return value
