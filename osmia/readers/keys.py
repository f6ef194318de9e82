"""Gives each sample a key of its own, and notices files and samples that come twice."""

from collections import defaultdict
from collections.abc import Mapping

from osmia.data import natural_key
from osmia.errors import InputError
from osmia.findings import counted, name_some
from osmia.readers.drafts import Draft
from osmia.readers.problems import Log
from osmia.readers.sources import Source
from osmia.readers.table import Table


class Keys:
    """A key depends on the file alone, so that it stays the same when more files are added."""

    def __init__(self, repeat: bool, joined: bool, log: Log) -> None:
        self._repeat, self._joined, self._log = repeat, joined, log
        self.latest_was_given = False
        self._files: dict[bytes, tuple[str, object]] = {}
        self._stems: set[str] = set()
        self._given: dict[str, dict[str, str]] = defaultdict(dict)
        self._attributes: dict[str, Mapping[str, str]] = {}

    def is_copy(self, source: Source, digest: str, attributes: Mapping[str, str]) -> bool:
        """The same bytes under another label are kept, since only the user knows which is right."""
        label = (
            attributes["label"].casefold() if attributes.get("label") else [*attributes.values()]
        )
        identity = bytes.fromhex(digest)
        if identity not in self._files:
            self._files[identity] = source.path, label
            return False
        first, first_label = self._files[identity]
        if label == first_label:
            self._log.skip(source.path, f"It is the same file as {first}.")
            message = (
                f"Files that repeat another byte for byte, such as {source.path}, were read once."
            )
            self._log.find("duplicate-files", message, severity="note")
            return True
        message = (
            f"It is the same file as {first}, but labelled otherwise. "
            "Both were read; remove the wrong one."
        )
        self._log.problem(source.path, None, message)
        return False

    def stem(self, source: Source, digest: str, folder: str) -> str:
        """What the keys of a file start with. `folder` is its label, where its path lacks that."""
        stem = f"{folder}/{source.stem}" if folder else source.stem
        stem = next(
            s for s in (stem, stem + source.suffix, f"{stem} {digest[:8]}") if s not in self._stems
        )
        self._stems.add(stem)
        return stem

    def key(self, stem: str, table: Table, array: str, draft: Draft) -> str:
        self.latest_was_given = False
        stem = ":".join(filter(None, (stem, table.sheet, table.part)))
        if not draft.key:
            return stem if draft.number is None else f"{stem}:{draft.number}"
        given = self._given[array]
        plain = not self._repeat and given.get(draft.key, stem) == stem
        key = draft.key if plain else f"{stem}:{draft.key}"
        if key in given:
            raise InputError(
                f"{table.title}, line {draft.line}: the key {draft.key} is used twice. Give each "
                "sample its own or, if these are replicates, make the column an attribute.",
                field="key",
            )
        given[key] = stem
        if not plain:
            message = f"Keys such as {draft.key} are in several files, so they got the file's name."
            self._log.find("keys-repeat", message, severity="note")
        self.latest_was_given = plain
        return key

    def compare(self, key: str, attributes: Mapping[str, str], table: Table, line: int) -> None:
        """Joined tables that disagree about a sample have probably been numbered differently."""
        earlier = self._attributes.setdefault(key, attributes) if self._joined else {}
        for name in earlier.keys() & attributes.keys() - {"file", "sheet"}:
            if earlier[name] != attributes[name]:
                message = (
                    f"{key} has {name} = {attributes[name]} here, but {earlier[name]} "
                    "in an earlier table, which was kept."
                )
                self._log.problem(table.title, line, message)

    def finish(self, arrays: list[str]) -> None:
        if len(arrays) > 1 and not self._joined:
            self._log.find(
                "arrays-not-joined",
                f"The files have different channels and no key in common, so {name_some(arrays)} "
                "are separate arrays, each with its own samples.",
                "To join them, choose the column that names the sample (key).",
            )
        everyone = set().union(*self._given.values())
        for array in arrays if self._joined else ():
            if lacking := sorted(everyone - self._given[array].keys(), key=natural_key):
                message = f"{array} lacks {counted(len(lacking), 'key')}: {name_some(lacking, 20)}."
                self._log.find(
                    "unmatched-keys", message, "Check how their keys are spelled.", about=array
                )
