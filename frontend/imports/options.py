"""The keys of the layout that are set with a plain field or list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from osmia.data import as_text
from osmia.readers import Preview

SAMPLE_KINDS = {
    "curve": "a whole recording",
    "vector": "one row of a table",
    "marker": "a stretch between marker lines",
    "cycle": "one cycle of a phase flag",
    "change": "a stretch with one value of a flag",
    "window": "a fixed window of a long log",
}
_SEPARATORS = {"\t": "Tab", ",": "Comma", ";": "Semicolon", " ": "Spaces", "|": "Bar"}
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_TIME_UNITS = {
    "s": "Seconds",
    "ms": "Milliseconds",
    "us": "Microseconds",
    "min": "Minutes",
    "h": "Hours",
}


@dataclass(frozen=True)
class Option:
    """A list if it has `choices`. `empty` says what happens while no value is given."""

    key: str
    label: str
    value: str
    empty: str
    choices: Mapping[str, str] | None
    number: bool
    help: str
    invalid: bool


@dataclass(frozen=True)
class Options:
    choices: Mapping[str, Any]
    seen: Preview
    error_field: str | None

    def cutting(self) -> list[Option]:
        phase = self._option("phase", "Flag column", "Choose…", _listed(self.seen.phases))
        markers = {marker.text: marker.text for marker in self.seen.markers if marker.text}
        return {
            "marker": [self._option("marker", "Marker lines contain", "Any text", markers)],
            "cycle": [
                phase,
                self._phase_value("cycle_start", "A cycle starts at", "The first flag"),
            ],
            "change": [phase],
            "window": [self._option("window_s", "Seconds in a window", "", number=True)],
        }.get(self.seen.layout.cut or "", [])

    def timing(self) -> list[Option]:
        roles = {column.role for column in self.seen.columns}
        if "time" in roles:
            clock = self._option("time_unit", "Unit of the time column", choices=_TIME_UNITS)
        else:
            rate = next((array.rate_hz for array in self.seen.arrays if array.rate_hz), 1.0)
            clock = self._option("rate_hz", "Readings a second", as_text(rate), number=True)
        marked = next((curve.baseline_s for curve in self.seen.curves), None)
        unset = "First reading" if marked is None else f"{marked:.4g}"
        options = [clock, self._option("baseline_s", "Seconds of clean air", unset, number=True)]
        if "phase" in roles:
            options.append(self._phase_value("baseline_phase", "Or the flag of clean air", "None"))
        return options

    def writing(self) -> list[Option]:
        """How the files are written. The guesses are nearly always right."""
        turned = {"false": "A column each", "true": "A row each"}
        days = {"true": "Day first", "false": "Month first"}
        spellings = {"false": "Keep apart"}
        return [
            self._option("missing", "Codes that mean missing", "None", help="Such as -200; NA"),
            self._option("separator", "Separator", choices=_SEPARATORS),
            self._option("decimal", "Decimal mark", choices={".": "Point, 1.5", ",": "Comma, 1,5"}),
            self._option("header", "Line with the column names", number=True, help="0 if none"),
            self._option("transpose", "Sensors have", choices=turned),
            self._option("day_first", "Dates such as 01/02", choices=days),
            self._option("encoding", "Character set", choices=_ENCODINGS),
            self._option("merge_spellings", "Mint, mint and MINT", "Bring together", spellings),
            self._option(
                "others", "Columns that you give no role", "Guess", {"ignore": "Leave out"}
            ),
        ]

    def sheet_attribute(self) -> Option:
        return self._option("sheet_attribute", "The sheet's name is the attribute", "sheet")

    def _phase_value(self, key: str, label: str, empty: str) -> Option:
        flags = (value for c in self.seen.columns if c.role == "phase" for value in c.values)
        return self._option(key, label, empty, _listed(flags))

    def _option(
        self,
        key: str,
        label: str,
        empty: str = "Automatic",
        choices: Mapping[str, str] | None = None,
        *,
        number: bool = False,
        help: str = "",
    ) -> Option:
        chosen = self.choices.get(key, "")
        value = "; ".join(chosen) if isinstance(chosen, list) else as_text(chosen)
        guess = getattr(self.seen.layout, key)
        if choices is not None and value:
            choices = {value: value, **choices} if value not in choices else choices
        elif choices and guess is not None and as_text(guess) in choices:
            empty = f"{choices[as_text(guess)]} (guessed)"
        return Option(key, label, value, empty, choices, number, help, key == self.error_field)


def _listed(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}
