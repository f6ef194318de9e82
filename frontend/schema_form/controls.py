"""Controls that hold one value. Each shows what was posted under its name, or else `initial`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from frontend.schema_form.schema import Schema
from osmia.data import as_text

if TYPE_CHECKING:
    from frontend.schema_form.form import SchemaForm

Path = Sequence[str | int]

# The value of a control that was left empty, so that the model's default applies.
UNSET: Any = object()


@dataclass(frozen=True)
class Option:
    value: Any
    title: str
    description: str = ""
    section: str = ""

    @property
    def key(self) -> str:
        return _written(self.value)


@dataclass
class Control:
    form: "SchemaForm"
    schema: Schema
    name: str
    initial: Any
    nullable: bool = False
    # Whether a change decides which other controls are shown.
    redraws: bool = False

    @property
    def template(self) -> str:
        return f"frontend/schema_form/{type(self).__name__.lower()}.html"

    @property
    def title(self) -> str:
        return self.schema.get("title", "")

    @property
    def help(self) -> str:
        return self.schema.get("description", "")

    @property
    def error(self) -> str:
        return self.form.errors.get(self.name, "")

    @property
    def text(self) -> str:
        return str(self.form.data.get(self.name, self.written(self.initial)))

    def written(self, value: Any) -> str:
        return _written(value)

    def value(self) -> Any:
        raise NotImplementedError

    def complain(self, path: Path, message: str) -> None:
        """Shows `message` at the deepest control on pydantic's `path`."""
        self.form.errors.setdefault(self.name, message)


class Entry(Control):
    @property
    def numeric(self) -> bool:
        return self.schema.get("type") in ("integer", "number")

    def value(self) -> Any:
        text = self.text.strip()
        if not text:
            return None if self.nullable else UNSET
        return as_number(text) if self.numeric else text


class Switch(Control):
    def value(self) -> bool:
        return self.text == "true"


class Select(Control):
    @cached_property
    def menu(self) -> dict[str, Option]:
        """A value that is not on offer is still shown, and so is never changed unseen."""
        options = self.form.options(self.schema)
        if self.nullable:
            options.insert(0, Option(None, "–"))
        menu = {option.key: option for option in options}
        if self.key in menu:
            return menu
        return {self.key: Option(self.key or UNSET, self.key or "Choose…")} | menu

    @property
    def key(self) -> str:
        return self.text

    @property
    def chosen(self) -> Option:
        return self.menu[self.key]

    def value(self) -> Any:
        return self.chosen.value


def as_number(text: str) -> int | float | str:
    """What is no number stays text, for the model to refuse."""
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return text


def _written(value: Any) -> str:
    return "" if value is None or value is UNSET else as_text(value)
