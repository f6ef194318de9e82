"""Reading a blob, whole or as a seekable file."""

import io
from typing import Any, BinaryIO

from apps.blobs.models import Blob
from apps.blobs.store import CHUNK_BYTES


def read_blob(blob: Blob) -> bytes:
    return b"".join(blob.chunks.order_by("index").values_list("data", flat=True))


def open_blob(blob: Blob) -> BinaryIO:
    """Holds one chunk in memory, so a zip of any size can be read in place."""
    return io.BufferedReader(_BlobFile(blob))


class _BlobFile(io.RawIOBase):
    def __init__(self, blob: Blob) -> None:
        self._blob = blob
        self._position = 0
        self._index = -1
        self._chunk = memoryview(b"")

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        start = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._blob.size}[whence]
        if start + offset < 0:
            raise OSError("Cannot seek before the start.")
        self._position = start + offset
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._blob.size:
            return 0
        index, offset = divmod(self._position, CHUNK_BYTES)
        if index != self._index:
            self._chunk = memoryview(self._blob.chunks.get(index=index).data)
            self._index = index
        part = self._chunk[offset : offset + len(buffer)]
        buffer[: len(part)] = part
        self._position += len(part)
        return len(part)
