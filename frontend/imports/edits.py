"""What each control of the preview does to the layout.

Only the user's own choices are in the layout, so that the guesses keep following them.
"""

import re
from collections.abc import Callable
from typing import Any

from django.http import QueryDict

from frontend.imports import columns, file_names
from frontend.query import whole_numbers
from osmia.errors import InputError
from osmia.readers import Layout, Preview

Choices = dict[str, Any]
_FIRST_WINDOW_S = 60


def edited(layout: Layout, given: QueryDict, seen: Preview) -> Layout:
    """`given` names the `edit`, what it is `about` and the new `value`."""
    if (change := _EDITS.get(given.get("edit", ""))) is None:
        raise InputError("Reload the page and try again.")
    choices = layout.to_json()
    change(choices, given, seen)
    try:
        return Layout.parse(choices)
    except InputError as error:
        field = Layout.model_fields.get(error.field or "")
        message = str(error).removeprefix(f"{error.field}: ")
        raise InputError(
            f"{field.title}: {message}" if field and field.title else message
        ) from None


def _set(choices: Choices, given: QueryDict, seen: Preview) -> None:
    key, value = given.get("about", ""), given.get("value", "")
    choices.pop(key, None)
    if key == "missing":
        choices[key] = re.sub(r";|,\s|,(?=[^\d])", " ", value).split()
    elif key == "phase" and value:
        columns.give_role(choices, [c for c in seen.columns if c.name == value], "phase")
    elif value:
        choices[key] = value


def _group(choices: Choices, given: QueryDict, seen: Preview) -> None:
    # Unlike elsewhere, the empty value is an answer: there are no replicates.
    choices["group"] = given.get("value", "")


def _sample(choices: Choices, given: QueryDict, seen: Preview) -> None:
    value = given.get("value")
    for key in ("cut", "marker", "cycle_start", "window_s"):
        choices.pop(key, None)
    choices["kind"] = "vector" if value == "vector" else "curve"
    if value != choices["kind"]:
        choices["cut"] = value
    if value == "window":
        choices["window_s"] = _FIRST_WINDOW_S


def _recode(choices: Choices, given: QueryDict, seen: Preview) -> None:
    name, code, value = (
        given.get("about", ""),
        given.get("code", ""),
        given.get("value", "").strip(),
    )
    maps = choices.setdefault("map", {})
    maps[name] = {k: v for k, v in {**maps.get(name, {}), code: value}.items() if v and v != k}
    if not maps[name]:
        del maps[name]


def _leave_out(choices: Choices, given: QueryDict, seen: Preview) -> None:
    if path := given.get("value", "").strip():
        choices["skip"] = [*choices.get("skip", ()), path]


def _take_back(choices: Choices, given: QueryDict, seen: Preview) -> None:
    choices["skip"] = [path for path in choices.get("skip", ()) if path != given.get("value")]


def _sheets(choices: Choices, given: QueryDict, seen: Preview) -> None:
    if not (sheets := given.getlist("value")):
        raise InputError("Tick at least one sheet.")
    choices["sheets"] = [] if sheets == seen.sheets else sheets


def _side_table(choices: Choices, given: QueryDict, seen: Preview) -> None:
    file = given.get("about")
    tables = [table.model_dump() for table in seen.layout.side_tables or () if table.file != file]
    if given.get("used"):
        # In a browser, a field called "matches" would hide its form's method of that name.
        column, matches = given.get("column") or None, given.get("holds") or None
        tables.append({"file": file, "column": column, "matches": matches})
    choices["side_tables"] = tables


def _name_parts(choices: Choices, given: QueryDict, seen: Preview) -> None:
    if not (ticked := whole_numbers(given.getlist("part"))):
        raise InputError("Click a part of the file's name first.")
    # A button with a ready-made name comes after the typed name, and so outranks it.
    name = given.get("value", "").strip()
    choices["path"] = file_names.patterns_with(seen, given.get("about", ""), ticked, name)


def _reset(choices: Choices, given: QueryDict, seen: Preview) -> None:
    choices.clear()


_EDITS: dict[str, Callable[[Choices, QueryDict, Preview], None]] = {
    "set": _set,
    "group": _group,
    "sample": _sample,
    "recode": _recode,
    "leave_out": _leave_out,
    "take_back": _take_back,
    "sheets": _sheets,
    "side_table": _side_table,
    "name_parts": _name_parts,
    "role": columns.edit_role,
    "roles": columns.edit_roles,
    "confirm": columns.confirm_roles,
    "rename": columns.edit_name,
    "reset": _reset,
}
