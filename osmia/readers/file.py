"""One file's bytes, with all that a format reader needs to make tables of them."""

from dataclasses import dataclass
from functools import cached_property

from bs4.dammit import UnicodeDammit

from osmia.readers.grid import Grid
from osmia.readers.layout import Layout
from osmia.readers.problems import Log
from osmia.readers.shaping import shape
from osmia.readers.sources import Source
from osmia.readers.table import Table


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
        text = self.data if self.data.isascii() and not self.layout.encoding else self._decoded()
        # Lone carriage returns end lines too, but not for the formats' regular expressions.
        return text if b"\n" in text else text.replace(b"\r", b"\n")

    def _decoded(self) -> bytes:
        told = [self.layout.encoding] if self.layout.encoding else []
        decoded = UnicodeDammit(self.data, told, user_encodings=["utf-8", "windows-1252"])
        if decoded.original_encoding == "windows-1252" and not told:
            self.log.find(
                "encoding-assumed",
                f"{self.path} is not UTF-8, and was read as Western European text.",
                "If its letters look wrong, choose its character set in the layout (encoding).",
                "note",
            )
        return (decoded.unicode_markup or "").removeprefix("\ufeff").encode()

    def grid(self, text: bytes | None = None) -> Grid:
        text = self.text if text is None else text
        return Grid.of_text(text, self.path, self.layout.separator, self.layout.decimal)

    def table(self, grid: Grid, sheet: str = "", header: int | None = None) -> Table:
        """A format that knows the line of its header says so, and is then never transposed."""
        layout = self.layout if header is None else Layout(header=header)
        return shape(grid, self.path, layout, self.log, sheet)
