"""Writing a zip that is sent while it is made."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

PIECE_BYTES = 2**18


def stream_zip(members: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    """Each member, a name and its content, is read to its end before the next is asked for."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, pieces in members:
            with zipped.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    if len(pipe.waiting) > PIECE_BYTES:
                        yield pipe.drain()
    yield pipe.drain()


class _Pipe(io.RawIOBase):
    """Holds what the zip has written until it is sent. It cannot seek, so the zip never does."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, piece: Any) -> int:
        self.waiting += piece
        return len(piece)

    def drain(self) -> bytes:
        piece, self.waiting = bytes(self.waiting), bytearray()
        return piece
