"""The records of an import, made ready for the dataset that they go into."""

from collections.abc import Iterator
from dataclasses import replace

from apps.imports.fitting import check_fits
from apps.imports.models import Import
from osmia.data import Record, SensorArray
from osmia.readers import Reading


class Incoming:
    """Iterate once. The sets and maps fill as the records pass."""

    def __init__(self, upload: Import, reading: Reading) -> None:
        self._upload, self._reading = upload, reading
        self.excluded: set[str] = set()
        self.files: set[str] = set()
        # Each array with the file that it first came in, by the array's name.
        self.arrays: dict[str, tuple[SensorArray, str]] = {}
        self.tables: dict[str, str] = {}
        earlier = Import.objects.filter(dataset=upload.dataset).values_list("tables", flat=True)
        self._earlier_tables = {digest: stem for one in earlier for digest, stem in one.items()}

    def __iter__(self) -> Iterator[Record]:
        reading = self._reading
        entries = reading.archive.entries() if reading.archive else ((r, False) for r in reading)
        for record, excluded in entries:
            if record.array.name not in self.arrays:
                file = reading.current or self._upload.name
                self.arrays[record.array.name] = record.array, file
                if self._upload.array:
                    check_fits(self._upload.array, record.array, file)
            self.files.add(reading.current)
            key = self._key(record)
            if excluded:
                self.excluded.add(key)
            yield record if key == record.key else replace(record, key=key)

    def _key(self, record: Record) -> str:
        """Rows are keyed by their file's name. A table that came before keeps its first name.

        So its rows are known for repeats, which their values alone cannot show: unlike curves,
        two vectors may well be equal.
        """
        reading, key = self._reading, self._upload.prefixed(record.key)
        if reading.archive or reading.keys_given or record.array.kind != "vector":
            return key
        colons = self._upload.prefixed(reading.current).count(":")
        stem = ":".join(key.split(":")[: colons + 1])
        if first := self._earlier_tables.get(reading.current_digest):
            return first + key.removeprefix(stem)
        self.tables.setdefault(reading.current_digest, stem)
        return key
