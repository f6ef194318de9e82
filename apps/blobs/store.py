"""Writing blobs. Equal contents are stored once in a team."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from apps.blobs.models import Blob, Chunk
from apps.teams.models import Team

CHUNK_BYTES = 2**20


def store_blob(team: Team, content: bytes) -> Blob:
    return next(store_files(team, [io.BytesIO(content)]))


def store_files(team: Team, files: Iterable[BinaryIO]) -> Iterator[Blob]:
    """One blob for each file, in order. A file is read to its end before the next is asked for.

    Small files share a transaction and a large one takes many, so that neither memory nor
    SQLite's one writer is held for long.
    """
    small: list[bytes] = []
    for file in files:
        first = file.read(CHUNK_BYTES)
        if len(first) < CHUNK_BYTES:
            small.append(first)
        if len(first) == CHUNK_BYTES or len(small) == 250 or sum(map(len, small)) > 8 * CHUNK_BYTES:
            yield from _store_small(team, small)
            small = []
        if len(first) == CHUNK_BYTES:
            yield _store_large(team, chain([first], iter(partial(file.read, CHUNK_BYTES), b"")))
    yield from _store_small(team, small)


def _store_small(team: Team, contents: list[bytes]) -> list[Blob]:
    if not contents:
        return []
    digests = [hashlib.sha256(content).hexdigest() for content in contents]
    with transaction.atomic():
        blobs = _earlier_copies(team, digests)
        new = {d: content for d, content in zip(digests, contents, strict=True) if d not in blobs}
        added = Blob.objects.bulk_create(Blob(team=team, digest=d, size=len(new[d])) for d in new)
        Chunk.objects.bulk_create(Chunk(blob=b, index=0, data=new[b.digest]) for b in added)
    blobs.update((blob.digest, blob) for blob in added)
    return [blobs[digest] for digest in digests]


def _store_large(team: Team, chunks: Iterable[bytes]) -> Blob:
    blob = Blob.objects.create(team=team)
    digest = hashlib.sha256()
    for index, data in enumerate(chunks):
        Chunk.objects.create(blob=blob, index=index, data=data)
        digest.update(data)
        blob.size += len(data)
    blob.digest = digest.hexdigest()
    with transaction.atomic():
        earlier = _earlier_copies(team, [blob.digest])
        if not earlier:
            blob.save(update_fields=["digest", "size"])
            return blob
    blob.delete()
    return earlier[blob.digest]


def _earlier_copies(team: Team, digests: list[str]) -> dict[str, Blob]:
    # Writers to one team take turns, or two could each find that a content is new.
    Team.objects.select_for_update(no_key=True).get(pk=team.pk)
    earlier = Blob.objects.filter(~Q(digest=""), team=team, digest__in=digests)
    # A fresh date keeps a copy from being swept before the caller refers to it.
    earlier.update(stored_at=timezone.now())
    return {blob.digest: blob for blob in earlier}
