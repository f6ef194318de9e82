"""Receives a multipart body of files, a piece at a time.

Django's own parser keeps every file open, drops folders from their names, and has one limit on
fields for the whole site. Here a file goes to disk and is closed before the next one begins.
"""

import io
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, cast

from multipart import MultipartError, MultipartSegment, PushMultipartParser, parse_options_header

from apps.errors import TooLarge
from osmia import limits
from osmia.errors import InputError
from osmia.findings import counted, name_some
from osmia.readers import Source

_LONGEST_FIELD = 2**20


@dataclass(frozen=True)
class Upload:
    """`sources` can be opened until the upload is closed. `fields` are the other parts."""

    sources: list[Source]
    fields: dict[str, str]


@contextmanager
def receive(
    read: Callable[[int], bytes], content_type: str, expected: Sequence[str] = ()
) -> Iterator[Upload]:
    """Takes `files`, `paths` (one for each file, in their order) and the `expected` fields."""
    with TemporaryDirectory(prefix="osmia-upload-") as folder:
        names: list[str] = []
        sizes: list[int] = []
        paths: list[str] = []
        fields: dict[str, str] = {}
        total = 0
        for part, pieces in _parts(read, content_type):
            if part.name == "files" and part.filename is not None:
                with _open(folder, len(names), "wb") as file:
                    for piece in pieces:
                        total += file.write(piece)
                        check_limits(len(names), total)
                    sizes.append(file.tell())
                names.append(part.filename)
            elif part.name == "paths":
                paths.append(_text(part, pieces, 4 * limits.KEY_LENGTH))
            elif part.name in expected:
                fields[str(part.name)] = _text(part, pieces, _LONGEST_FIELD)
            else:
                raise InputError(
                    f"Cannot use the field {part.name}. Send each file as a file, under the name "
                    f"files. The other fields are {name_some(['paths', *expected])}.",
                    field=part.name,
                )
            check_limits(max(len(names), len(paths)), total)
        sources = [
            Source(path, sizes[number], partial(_open, folder, number, "rb"))
            for number, path in enumerate(_paths(names, paths))
        ]
        yield Upload(sources, fields)


def check_limits(files: int, size: int) -> None:
    if files > limits.FILES:
        excess = f"{limits.FILES:,} files"
    elif size > limits.UPLOAD_BYTES:
        excess = f"{limits.UPLOAD_BYTES / 2**30:g} GB"
    else:
        return
    raise TooLarge(
        f"One import takes at most {excess}. Add these files to the dataset in several parts.",
        field="files",
    )


def _parts(
    read: Callable[[int], bytes], content_type: str
) -> Iterator[tuple[MultipartSegment, Iterator[bytes]]]:
    """Each part with its content, which must be read before the next part."""
    events = _events(read, content_type)
    for part in events:
        yield part, takewhile(lambda piece: piece is not None, events)


def _events(read: Callable[[int], bytes], content_type: str) -> Iterator[Any]:
    """For each part: its headers, the pieces of its content, then None."""
    kind, options = parse_options_header(content_type)
    if kind != "multipart/form-data":
        raise InputError("Send the files as multipart/form-data.", field="files")
    try:
        yield from PushMultipartParser(options.get("boundary", "")).parse_blocking(read, 2**18)
    except MultipartError as error:
        raise InputError(f"The upload is cut off or malformed ({error}). Send it again.") from error


def _text(part: MultipartSegment, pieces: Iterator[bytes], longest: int) -> str:
    text = io.BytesIO()
    for piece in pieces:
        text.write(piece)
        if text.tell() > longest:
            raise InputError(f"{part.name}: Longer than {longest:,} bytes.", field=part.name)
    return text.getvalue().decode(errors="replace")


def _open(folder: str, number: int, mode: str) -> BinaryIO:
    return cast(BinaryIO, Path(folder, str(number)).open(mode))


def _paths(names: list[str], paths: list[str]) -> list[str]:
    if not names:
        raise InputError("There are no files. Send each one under the name files.", field="files")
    if paths and len(paths) != len(names):
        raise InputError(
            f"There are {counted(len(names), 'file')} but {counted(len(paths), 'path')}. "
            "Send one paths field for each file, in the same order, or none.",
            field="paths",
        )
    return [_clean(path) for path in paths or names]


def _clean(path: str) -> str:
    """The same file has the same path from Windows, macOS and Linux."""
    parts = PurePosixPath(unicodedata.normalize("NFC", path).replace("\\", "/").lstrip("/")).parts
    if not parts or ".." in parts or "\0" in path or len(path) > limits.KEY_LENGTH:
        raise InputError(
            f"Cannot use the path {path[: limits.KEY_LENGTH]!r}. Give the file's place below the "
            f"folder, such as mint/01.csv, in at most {limits.KEY_LENGTH} characters.",
            field="paths",
        )
    return "/".join(parts)
