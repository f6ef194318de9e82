"""The files of an import, wherever they are kept: on disk, in a zip or in a database."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from osmia import limits
from osmia.data import natural_key
from osmia.errors import InputError
from osmia.readers.problems import DamagedError

# Files that are read along with the one of the same name.
COMPANIONS = {".bmelabelinfo": ".bmerawdata", ".cls": ".lrn"}
_HIDDEN = re.compile(r"(^|/)(\.[^/.]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", re.I)
_DOCUMENT = re.compile(
    r"(^|/)(read.?me|licen[cs]e|copying|changelog|citation)[^/.]*(\.txt)?$"
    r"|\.(md|rst|pdf|docx?|odt|rtf|pptx?|html?|png|jpe?g|gif|bmp|tiff?|svg|webp|heic|mp4|mov"
    r"|py|ipynb|r|m|ini|cfg|exe|dll|lnk|bmeconfig|bmeproject)$",
    re.I,
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError)


@dataclass(eq=False, slots=True)
class Source:
    """One file. `top` is the folder that all files share, which `unpack` takes off `path`."""

    path: str
    size: int
    open: Callable[[], IO[bytes]]
    top: str = ""
    stem: str = field(init=False)
    suffix: str = field(init=False)

    def __post_init__(self) -> None:
        # The end of ethanol_2.5 is no extension.
        stem, suffix = os.path.splitext(self.path)
        self.stem, self.suffix = (
            (stem, suffix.lower()) if suffix[1:2].isalpha() else (self.path, "")
        )

    @property
    def full_path(self) -> str:
        return f"{self.top}/{self.path}" if self.top else self.path

    @property
    def is_document(self) -> bool:
        return bool(_DOCUMENT.search(self.path))

    def read(self) -> bytes:
        try:
            with self.open() as file:
                return file.read()
        except _ZIP_FAULTS as error:
            raise DamagedError(f"The file cannot be opened ({error}). Copy it again.") from None


def find_sources(paths: Iterable[str | Path]) -> list[Source]:
    """The files at or below `paths`, named from the folder that holds them all."""
    given = [Path(os.path.abspath(path)) for path in paths]
    if not given:
        raise InputError("Name a file, a folder or a zip to read.")
    for path in given:
        if not path.exists():
            raise InputError(f"There is no file or folder {path}.")
    root = os.path.commonpath([path if path.is_dir() else path.parent for path in given])
    start = len(root.rstrip(os.sep)) + 1
    files = dict.fromkeys(file for path in given for file in _files_below(str(path)))
    return [Source(file[start:], os.path.getsize(file), partial(io.FileIO, file)) for file in files]


def unpack(sources: Iterable[Source]) -> list[Source]:
    """Every file in natural order, with zips opened and their common top folder taken off."""
    given = [Source(_tidy(source.full_path), source.size, source.open) for source in sources]
    given = [source for source in given if not _HIDDEN.search(source.path)]
    alone = sum(not source.is_document for source in given) == 1
    files: list[Source] = []
    size = 0
    for source in given:
        for file in _members(source, alone) if source.suffix == ".zip" else [source]:
            files.append(file)
            size += file.size
            _check_limits(file, len(files), size)
    folders = [file.path.split("/")[:-1] for file in files if not file.is_document]
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    top = "/".join(names[0] for names in shared)
    files = [
        Source(file.path[len(top) + 1 :], file.size, file.open, top)
        if top and file.path.startswith(f"{top}/")
        else file
        for file in files
    ]
    return sorted(files, key=lambda file: natural_key(file.stem))


def check_unpacked_size(data: bytes, path: str) -> None:
    """Workbooks and .npz files are zips too, and their readers unpack them whole."""
    if zipfile.is_zipfile(io.BytesIO(data)):
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(member.file_size for member in members) > limits.UPLOAD_BYTES:
            raise InputError(f"{path} unpacks to more than {_gb(limits.UPLOAD_BYTES)}. Split it.")


def _files_below(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        stem, suffix = os.path.splitext(path)
        beside = (stem + own for own, main in COMPANIONS.items() if main == suffix)
        yield from filter(os.path.isfile, beside)
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from filter(os.path.isfile, (os.path.join(folder, name) for name in names))


def _tidy(path: str) -> str:
    printable = path.encode(errors="replace").decode()
    parts = unicodedata.normalize("NFC", printable).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def _members(source: Source, alone: bool) -> Iterator[Source]:
    """A zip among other files stands for a folder of its name."""
    try:
        archive = zipfile.ZipFile(source.open())
    except _ZIP_FAULTS:
        raise InputError(f"{source.path} is damaged or not a zip. Pack it again.") from None
    folder, _, name = source.stem.rpartition("/")
    for member in archive.infolist():
        path = _tidy(member.filename)
        if member.is_dir() or _HIDDEN.search(path):
            continue
        if member.flag_bits & 1:
            raise InputError(f"{source.path} has a password. Pack it again without one.")
        inside = path if alone or path.startswith(f"{name}/") else f"{name}/{path}"
        # A member yields no more than its declared size, so the limits can trust that.
        yield Source(_tidy(f"{folder}/{inside}"), member.file_size, partial(archive.open, member))


def _check_limits(file: Source, count: int, size: int) -> None:
    if count > limits.FILES:
        raise InputError(f"There are more than {limits.FILES:,} files. Import them in parts.")
    if size > limits.UNPACKED_BYTES:
        raise InputError(
            f"The files unpack to more than {_gb(limits.UNPACKED_BYTES)}. Import them in parts."
        )
    if file.size > limits.UPLOAD_BYTES and not file.is_document:
        raise InputError(f"{file.path} is larger than {_gb(limits.UPLOAD_BYTES)}. Split it.")


def _gb(size: int) -> str:
    return f"{size / 2**30:.3g} GB"
