"""A list that can be ticked, added to and put in order."""

from functools import cached_property
from typing import Any

from frontend.schema_form.controls import UNSET, Control, Option, Path
from frontend.schema_form.schema import Schema, branches, has_choices, is_scalar, item_schema


class Items(Control):
    """A list: boxes to tick for the items that are mere choices, and rows for the others.

    The list's own name carries the ids of its rows, in order, after an empty value that tells
    an emptied list from one that was never shown.
    """

    @cached_property
    def given(self) -> list[Any]:
        return list(self.initial) if isinstance(self.initial, list | tuple) else []

    @cached_property
    def forms(self) -> list[Schema]:
        return branches(item_schema(self.schema))

    @cached_property
    def options(self) -> list[Option]:
        return [o for form in self.forms if has_choices(form) for o in self.form.options(form)]

    @cached_property
    def ticked(self) -> list[Any]:
        """In the order first given, so that showing a form and posting it changes nothing."""
        offered = [option.value for option in self.options]
        before = [value for value in self.given if value in offered]
        if self.name not in self.form.data:
            return before
        keys = self.form.data.getlist(f"{self.name}.ticked")
        now = [option.value for option in self.options if option.key in keys]
        return [v for v in before if v in now] + [v for v in now if v not in before]

    @cached_property
    def row_schema(self) -> Schema | None:
        forms = [form for form in self.forms if not has_choices(form)]
        return {"anyOf": forms} if len(forms) > 1 else next(iter(forms), None)

    @cached_property
    def rows(self) -> dict[str, Control]:
        if self.row_schema is None:
            return {}
        offered = [option.value for option in self.options]
        given = {str(i): value for i, value in enumerate(self.given) if value not in offered}
        ids = list(given)
        if self.name in self.form.data:
            ids = [id for id in self.form.data.getlist(self.name) if id.isdecimal() and len(id) < 9]
        verb, _, target = self.form.edit.partition(" ")
        parent, _, id = target.rpartition(".")
        if verb == "add" and target == self.name:
            ids.append(str(max([len(self.given) - 1, *map(int, ids)]) + 1))
        elif parent == self.name and id in ids:
            place = ids.index(id)
            ids.remove(id)
            if verb == "raise":
                ids.insert(max(place - 1, 0), id)
        untitled = self.row_schema | {"title": "", "description": ""}
        return {
            id: self.form.control(untitled, f"{self.name}.{id}", given.get(id, UNSET)) for id in ids
        }

    @property
    def noun(self) -> str:
        """What the button adds. Beside boxes to tick, a row is a choice of one's own."""
        return "your own" if self.options else ""

    @property
    def columns(self) -> list[Schema]:
        """The fields of a row, if they are all plain enough to stand in a table."""
        fields = (self.row_schema or {}).get("properties", {}).values()
        plain = all(
            "x-when" not in field
            and all(is_scalar(b) or b.get("type") == "null" for b in branches(field))
            for field in fields
        )
        return [field for field in fields if "const" not in field] if plain else []

    @property
    def full(self) -> bool:
        return len(self.rows) >= self.schema.get("maxItems", float("inf"))

    def value(self) -> list[Any] | None:
        values = [*self.ticked, *(row.value() for row in self._filled())]
        return values if values or not self.nullable else None

    def complain(self, path: Path, message: str) -> None:
        rows = dict(enumerate(self._filled(), start=len(self.ticked)))
        for depth, index in enumerate(path):
            if isinstance(index, int) and index in rows:
                return rows[index].complain(path[depth + 1 :], message)
        return super().complain(path, message)

    def _filled(self) -> list[Control]:
        return [row for row in self.rows.values() if row.value() is not UNSET]
