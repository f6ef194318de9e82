"""The first rows of each table, and the roles and names that the user gives its columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from osmia.errors import InputError
from osmia.readers import ROLE_KEYS, Layout, Preview
from osmia.readers.previews import ColumnPreview

ROLES = {
    "sensor": "Sensor",
    "ambient": "Room reading",
    "attribute": "Attribute",
    "key": "Sample key",
    "time": "Time",
    "date": "Date",
    "phase": "Phase flag",
    "ignore": "Leave out",
}
_MOST_COLUMNS, _MOST_ROWS, _MOST_TABLES = 200, 5, 8


@dataclass(frozen=True)
class TableView:
    """`shown` is all of `columns`, unless they are very many; doubtful ones always are."""

    file: str
    columns: list[ColumnPreview]
    shown: list[ColumnPreview]
    rows: list[list[tuple[ColumnPreview, str]]]


def tables_of(seen: Preview) -> list[TableView]:
    views = []
    for table in seen.tables[:_MOST_TABLES]:
        columns = [column for column in seen.columns if column.file == table.file]
        shown = [c for c in columns if c.position <= _MOST_COLUMNS or c.doubt][: 2 * _MOST_COLUMNS]
        rows = [[(c, row[c.position - 1]) for c in shown] for row in table.rows[:_MOST_ROWS]]
        views.append(TableView(table.file, columns, shown, rows))
    return views


def doubtful(seen: Preview) -> list[ColumnPreview]:
    return list({column.name: column for column in seen.columns if column.doubt}.values())


def edit_role(choices: dict[str, Any], given: QueryDict, seen: Preview) -> None:
    give_role(choices, _named(seen, given.get("about")), given.get("value", ""))


def edit_roles(choices: dict[str, Any], given: QueryDict, seen: Preview) -> None:
    """For every column from the `first` to the `last` of one table."""
    columns = [column for column in seen.columns if column.file == given.get("about")]
    ends = [c.position for c in columns if c.original in (given.get("first"), given.get("last"))]
    stretch = [c for c in columns if ends and ends[0] <= c.position <= ends[-1]]
    give_role(choices, stretch, given.get("value", ""))


def confirm_roles(choices: dict[str, Any], given: QueryDict, seen: Preview) -> None:
    for column in doubtful(seen):
        give_role(choices, [column], column.role)


def edit_name(choices: dict[str, Any], given: QueryDict, seen: Preview) -> None:
    column, name = _named(seen, given.get("about"))[0], given.get("value", "").strip()
    name = name or column.original
    if any(c.name == name and c.file == column.file and c is not column for c in seen.columns):
        raise InputError(f"Another column is already called {name}.")
    renamed = {**choices.get("rename", {}), column.original: name}
    choices["rename"] = {old: new for old, new in renamed.items() if old != new}
    if column.name in choices.get("map", {}):
        choices["map"][name] = choices["map"].pop(column.name)
    if choices.get("group") == column.name:
        choices["group"] = name


def give_role(choices: dict[str, Any], columns: Sequence[ColumnPreview], role: str) -> None:
    """Columns go by the names in the file, which hold whatever they are renamed to."""
    if role not in ROLES or not columns:
        raise InputError("Choose a column and its role.")
    names = {name for column in columns for name in (column.name, column.original)}
    originals = list(dict.fromkeys(column.original for column in columns))
    for its_role, key in ROLE_KEYS.items():
        if Layout.model_fields[key].default == ():
            kept = [name for name in choices.get(key, ()) if name not in names]
            choices[key] = kept + originals if its_role == role else kept
        elif its_role == role:
            choices[key] = originals[0]
        elif choices.get(key) in names:
            del choices[key]
    if role in ("sensor", "ambient", "ignore"):
        # Recoding or grouping by a column would keep asking for it as an attribute.
        choices["map"] = {k: v for k, v in choices.get("map", {}).items() if k not in names}
        if choices.get("group") in names:
            del choices["group"]


def _named(seen: Preview, original: str | None) -> list[ColumnPreview]:
    if not (found := [column for column in seen.columns if column.original == original]):
        raise InputError(f"There is no column {original} any more.")
    return found
