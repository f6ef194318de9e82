"""One file's bytes, with all that a format reader needs to make tables of them."""

import codecs
from dataclasses import dataclass
from functools import cached_property

import charset_normalizer

from osmia.readers.grid import Grid
from osmia.readers.layout import Layout
from osmia.readers.problems import DamagedError, Log
from osmia.readers.shaping import shape
from osmia.readers.sources import Source
from osmia.readers.table import Table

_USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass
class File:
    source: Source
    data: bytes
    layout: Layout
    log: Log
    # The file of the same name that holds this one's labels.
    companion: "File | None" = None

    @property
    def path(self) -> str:
        return self.source.path

    @cached_property
    def text(self) -> bytes:
        """The content as UTF-8."""
        if self.data.isascii() and b"\0" not in self.data[:8]:
            return self.data
        encodings = [self.layout.encoding] if self.layout.encoding else _USUAL_ENCODINGS
        decoded = charset_normalizer.from_bytes(self.data, cp_isolation=encodings, threshold=100)
        if (best := decoded.best()) is None:
            raise DamagedError(
                "The file is not text in a character set that Osmia knows. "
                "Save it as CSV UTF-8, or name its character set in the layout (encoding)."
            )
        return str(best).encode().removeprefix(codecs.BOM_UTF8)

    def grid(self, text: bytes | None = None) -> Grid:
        text = self.text if text is None else text
        return Grid.of_text(text, self.path, self.layout.separator, self.layout.decimal)

    def table(self, grid: Grid, sheet: str = "", header: int | None = None) -> Table:
        """A format that knows the line of its header says so, and is then never transposed."""
        layout = self.layout if header is None else Layout(header=header)
        return shape(grid, self.path, layout, self.log, sheet)
