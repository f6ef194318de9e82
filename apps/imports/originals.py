"""The uploaded files of an import: keeping them, reading them and giving them back."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import IO, BinaryIO, cast

from apps.blobs.models import Blob
from apps.blobs.reading import open_blob
from apps.blobs.store import store_files
from apps.errors import Conflict
from apps.imports.drafts import editing
from apps.imports.models import Import, Original
from apps.imports.uploads import check_limits
from apps.teams.access import Access
from apps.teams.models import Role
from osmia.errors import InputError
from osmia.readers import Source
from osmia.zip_stream import PIECE_BYTES, stream_zip

_FILES_AT_ONCE = 250


def add_files(access: Access, draft: Import, sources: Sequence[Source]) -> None:
    """Safe to repeat: a file that has already arrived changes nothing."""
    access.require(Role.MEMBER)
    for start in range(0, len(sources), _FILES_AT_ONCE):
        some = sources[start : start + _FILES_AT_ONCE]
        blobs = list(store_files(access.team, _one_at_a_time(some)))
        with editing(access, draft):
            _keep(draft, [source.path for source in some], blobs)


def sources_of(upload: Import) -> list[Source]:
    rows = upload.originals.values_list("path", "blob_id", "blob__size")
    return [Source(path, size, partial(_open, pk, size)) for path, pk, size in rows.iterator()]


def zip_originals(upload: Import) -> Iterator[bytes]:
    return stream_zip((source.path, _pieces(source)) for source in sources_of(upload))


def _keep(draft: Import, paths: list[str], blobs: list[Blob]) -> None:
    kept = dict(draft.originals.filter(path__in=paths).values_list("path", "blob_id"))
    new = []
    for path, blob in zip(paths, blobs, strict=True):
        if path not in kept:
            kept[path] = blob.pk
            new.append(Original(upload=draft, path=path, blob=blob))
        elif kept[path] != blob.pk:
            raise InputError(
                f"Two different files are both called {path}. Send each with its folder.",
                field="paths",
            )
    draft.arrived += len(new)
    draft.size += sum(original.blob.size for original in new)
    check_limits(draft.arrived, draft.size)
    if draft.arrived > draft.file_count:
        raise Conflict("This import has all of its files. Start another one to add more.")
    Original.objects.bulk_create(new)


def _one_at_a_time(sources: Iterable[Source]) -> Iterator[BinaryIO]:
    for source in sources:
        with source.open() as file:
            yield cast(BinaryIO, file)


def _open(blob_id: int, size: int) -> IO[bytes]:
    return open_blob(Blob(pk=blob_id, size=size))


def _pieces(source: Source) -> Iterator[bytes]:
    with source.open() as file:
        yield from iter(partial(file.read, PIECE_BYTES), b"")
