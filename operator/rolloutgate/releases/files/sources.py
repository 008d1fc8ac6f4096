"""From sources to documents: files, folders, standard input and objects in memory."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from rolloutgate.releases.errors import ReleaseError
from rolloutgate.releases.files import in_memory, json_documents, limits, unrendered, yaml_documents
from rolloutgate.releases.files.limits import DocumentError
from rolloutgate.releases.warn import Warn, log_warning

# A file, a folder, "-" for standard input, or an object itself.
Source = str | Mapping[str, Any]

_SUFFIXES = (".json", ".yaml", ".yml")
_CHUNK_BYTES = 2**20
# Only chooses which error to show for input that is neither JSON nor YAML.
_MEANT_AS_JSON = re.compile(r'[\s\[]*(\{\s*["}/]|\]|\[|//)')


def documents(paths: Sequence[Source], *, recursive: bool, warn: Warn = log_warning) -> Iterator[tuple[str, Any]]:
    """Each document that is not empty, with its place: `file:line`, or `<object 0>`. Those in files come first."""
    yield from _file_documents([each for each in paths if isinstance(each, str)], recursive, warn)
    for index, each in enumerate(paths):
        if not isinstance(each, str):
            yield in_memory.document(each, index)


def _file_documents(paths: Sequence[str], recursive: bool, warn: Warn) -> Iterator[tuple[str, Any]]:
    bytes_left = limits.MAX_BYTES
    files = dict.fromkeys(file for given in paths for file in _files(given, recursive, warn))
    # Refuse a chart or a Kustomize folder first. Errors in its templates and patches would hide that cause.
    for path in filter(unrendered.is_suspect, files):
        with suppress(OSError, UnicodeDecodeError, DocumentError):
            unrendered.refuse(path, [value for _, value in _parse(_read(path, bytes_left))])
    for path in files:
        name = title(path)
        try:
            data = _read(path, bytes_left)
            bytes_left -= len(data)
            found = _parse(data)
        except OSError as error:
            raise ReleaseError(f"{name}: {error.strerror}") from None
        except UnicodeDecodeError as error:
            raise ReleaseError(f"{name}: byte {error.start} is not {error.encoding} text. Save it as UTF-8") from None
        except DocumentError as error:
            raise ReleaseError(f"{name}:{error.line}: {error}") from None
        yield from ((f"{name}:{line}", value) for line, value in found if value is not None)


def title(path: str) -> str:
    return "<stdin>" if path == "-" else path


def _files(path: str, recursive: bool, warn: Warn) -> list[str]:
    if path == "-" or not os.path.isdir(path):
        return [path]

    def refuse(error: OSError) -> None:
        raise ReleaseError(f"{error.filename}: {error.strerror}")

    found: list[str] = []
    for folder, folders, names in os.walk(path, onerror=refuse):
        if unrendered.BARE_KUSTOMIZATION in names:
            warn(unrendered.kustomize_advice(folder))
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        wanted = (name for name in sorted(names) if name.lower().endswith(_SUFFIXES) and not name.startswith("."))
        found += (str(Path(folder, name)) for name in wanted)
        if not recursive:
            if folders:
                warn(f"{path}: its subfolders are not read without -R")
            break
    if not found:
        raise ReleaseError(f"{path}: the folder has no .yaml, .yml or .json file")
    return found


def _read(path: str, bytes_left: int) -> bytearray:
    if path != "-":
        with open(path, "rb") as file:
            return _bounded(file, path, bytes_left, os.fstat(file.fileno()).st_size)
    if sys.stdin is None:
        raise ReleaseError(f"{title(path)}: it is closed")
    return _bounded(sys.stdin.buffer, path, bytes_left, 0)


def _bounded(stream: BinaryIO, path: str, bytes_left: int, known_size: int) -> bytearray:
    # `read(n)` reserves n bytes however few there are, so the limit cannot be its argument.
    data = bytearray()
    while max(known_size, len(data)) <= bytes_left and (chunk := stream.read(_CHUNK_BYTES)):
        data += chunk
    if max(known_size, len(data)) > bytes_left:
        raise ReleaseError(f"{title(path)}: the input is larger than the limit of {limits.MAX_BYTES // 2**20} MiB")
    return data


def _parse(data: bytearray) -> list[tuple[int, Any]]:
    """JSON or else YAML, as in kubectl. libyaml alone would refuse a stream of JSON values, and an escaped emoji."""
    try:
        return list(json_documents.load(data))
    except json.JSONDecodeError as error:
        # `json.loads` has decoded the bytes. libyaml would refuse UTF-32, and UTF-16 with no byte-order mark.
        text = error.doc
        not_json = DocumentError(error.lineno, f"invalid JSON at column {error.colno}: {error.msg.removesuffix(' at')}")
    try:
        return list(yaml_documents.load(text))
    except DocumentError:
        if _MEANT_AS_JSON.match(text) and "\n---" not in text:
            raise not_json from None
        raise
