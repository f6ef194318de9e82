"""The description of how files become samples."""

import io
import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator

from osmia.data import Kind, as_text
from osmia.errors import InputError
from osmia.readers.patterns import PathPattern
from osmia.settings import Settings

_NUMBER = re.compile(r"\s*[+-]?\d*[.,]?\d+(e[+-]?\d+)?\s*", re.I)


def _spelled(value: Any) -> Any:
    return as_text(value) if isinstance(value, int | float) else value


def _listed(given: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return tuple(filter(None, [given] if isinstance(given, str) else given or ()))


Text = Annotated[str, BeforeValidator(_spelled)]
# A column is given by its name, or by its position counted from 1.
Column = Text
Name = Annotated[str, Field(min_length=1, max_length=200)]
ColumnRole = Literal["sensor", "ambient", "attribute", "time", "date", "phase", "key", "ignore"]
TimeUnit = Literal["s", "ms", "us", "min", "h"]

# The key of the layout that gives columns each role.
ROLE_KEYS: dict[ColumnRole, str] = {
    "sensor": "sensors",
    "ambient": "ambient",
    "attribute": "attributes",
    "ignore": "ignore",
    "phase": "phase",
    "date": "date",
    "time": "time",
    "key": "key",
}


class SideTable(Settings):
    """A table that describes the samples instead of measuring them."""

    file: str
    column: Column | None = Field(None, description="The column that says whose row it is.")
    matches: str | None = Field(
        None, description="The attribute found in that column. Empty: the key or the file's name."
    )


class Layout(Settings):
    """Every key is optional: what is left out is guessed from the files.

    An empty text for `key`, `time`, `date`, `phase` or `group` says that there is none.
    """

    kind: Kind | None = Field(None, title="A sample is a row (vector) or a recording (curve)")
    path: str | tuple[str, ...] | None = Field(
        None,
        title="Attributes in folder and file names",
        description="A pattern, or several of which the first that fits is used.",
    )
    skip: tuple[str, ...] = Field((), title="Files to leave out")
    sheets: tuple[str, ...] = Field((), title="Sheets to read")
    sheet_attribute: Name | None = Field(None, title="The sheet's name is the attribute")
    side_tables: tuple[SideTable, ...] | None = Field(None, title="Tables of attributes")

    encoding: str | None = Field(None, title="Character set")
    separator: Literal["\t", ";", "|", ",", " "] | None = Field(None, title="Separator")
    decimal: Literal[".", ","] | None = Field(None, title="Decimal mark")
    header: int | None = Field(None, ge=0, title="Line of the column names (0: none)")
    transpose: bool | None = Field(None, title="Channels are rows")
    missing: tuple[Text, ...] = Field((), title="Codes that mean missing")

    rename: dict[Column, Name] = Field({}, title="Column names")
    sensors: tuple[Column, ...] = ()
    ambient: tuple[Column, ...] = ()
    attributes: tuple[Column, ...] = ()
    ignore: tuple[Column, ...] = ()
    key: Column | None = None
    time: Column | None = None
    date: Column | None = Field(None, description="The day, where `time` has only the hour.")
    phase: Column | None = None
    others: Literal["guess", "ignore"] = Field("guess", title="Columns given no role")

    time_unit: TimeUnit | None = Field(None, title="Unit of the time column")
    day_first: bool | None = Field(None, title="01/02 is the first of February")
    rate_hz: float | None = Field(None, gt=0, title="Readings a second")
    baseline_s: float | None = Field(None, ge=0, title="Seconds of clean air at the start")
    baseline_phase: Text | None = Field(None, title="The phase that is clean air")

    cut: Literal["marker", "cycle", "change", "window"] | None = Field(
        None, title="Cut each file into several samples"
    )
    marker: str | None = Field(None, title="Marker lines contain")
    cycle_start: Text | None = Field(None, title="The phase that starts a cycle")
    window_s: float | None = Field(None, gt=0, title="Seconds in a window")

    map: dict[str, dict[str, Text]] = Field({}, title="Codes and what they stand for")
    merge_spellings: bool = Field(True, title="Mint, mint and MINT are the same")
    group: str | None = Field(None, title="The attribute that marks replicates")

    @classmethod
    def parse(cls, given: Any) -> "Layout":
        """A layout from decoded JSON, or an InputError that names the key at fault."""
        if given is not None and not isinstance(given, dict | cls):
            raise InputError('A layout is a JSON object, such as {"kind": "curve"}.')
        try:
            return cls.model_validate(given or {})
        except ValidationError as error:
            raise InputError.from_validation(error) from None

    @property
    def patterns(self) -> tuple[str, ...]:
        return _listed(self.path)

    @property
    def missing_numbers(self) -> list[float]:
        return [float(code.replace(",", ".")) for code in self.missing if _NUMBER.fullmatch(code)]

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def named_columns(self) -> list[tuple[str, ColumnRole]]:
        """Each column that was given a role, with that role."""
        return [
            (column, role)
            for role, key in ROLE_KEYS.items()
            for column in _listed(getattr(self, key))
        ]

    @field_validator("kind", mode="before")
    @classmethod
    def _is_no_image(cls, kind: Any) -> Any:
        if kind == "image":
            raise ValueError("Odor images cannot be read yet. Choose vector or curve.")
        return kind

    @field_validator(
        "skip", "sheets", "missing", "sensors", "ambient", "attributes", "ignore", mode="before"
    )
    @classmethod
    def _one_is_a_list(cls, given: Any) -> Any:
        return [given] if isinstance(given, str | int | float) else given

    @field_validator("path")
    @classmethod
    def _is_a_pattern(cls, path: Any) -> Any:
        for pattern in _listed(path):
            PathPattern(pattern)
        return path

    @field_validator("encoding")
    @classmethod
    def _is_a_character_set(cls, encoding: str | None) -> str | None:
        try:
            io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
        except LookupError:
            raise ValueError(f"{encoding} is no character set. Try utf-8 or cp1252.") from None
        return encoding

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if (self.cut == "window") != (self.window_s is not None):
            raise ValueError("Windows need both cut = window and their length, window_s.")
        if self.cut and self.kind == "vector":
            raise ValueError("Only curves can be cut. Choose the kind curve, or no cut.")
        roles: dict[str, ColumnRole] = {}
        for column, role in self.named_columns():
            both = {roles.setdefault(column, role), role}
            if len(both) > 1 and (
                "attribute" not in both or both & {"sensor", "ambient", "ignore"}
            ):
                raise ValueError(f"The column {column} is both {roles[column]} and {role}.")
        return self
