"""A value that may take several forms."""

from functools import cached_property
from typing import Any

from frontend.schema_form.controls import UNSET, Control, Option, Path, Select
from frontend.schema_form.schema import branches, describes, has_choices, is_scalar

_FORMS = {"integer": "A number", "number": "A number", "array": "A list", "string": "Text"}


class Union(Select):
    """One menu of a value's presets and forms, and below it the fields of the chosen form.

    A preset's key is `=` and its value; a form's key is its place in the union.
    """

    @cached_property
    def menu(self) -> dict[str, Option]:
        menu: dict[str, Option] = {}
        for place, branch in enumerate(branches(self.schema)):
            if branch.get("type") == "null":
                menu = {"=": Option(None, "None")} | menu
            elif has_choices(branch):
                menu |= {f"={option.key}": option for option in self.form.options(branch)}
            else:
                title = branch.get("title") or _FORMS.get(branch.get("type", ""), "Other")
                menu[str(place)] = Option(branch, title, branch.get("description", ""))
        return menu

    @cached_property
    def initial_key(self) -> str:
        for key, option in self.menu.items():
            preset = key.startswith("=")
            if option.value == self.initial if preset else describes(option.value, self.initial):
                return key
        return next(iter(self.menu))

    @property
    def key(self) -> str:
        posted = str(self.form.data.get(self.name))
        return posted if posted in self.menu else self.initial_key

    @cached_property
    def child(self) -> Control | None:
        if self.key.startswith("="):
            return None
        branch = self.chosen.value
        initial = self.initial if self.key == self.initial_key else UNSET
        named = {"title": self.title if is_scalar(branch) else "", "description": ""}
        return self.form.control(branch | named, f"{self.name}.{self.key}", initial)

    def value(self) -> Any:
        return self.child.value() if self.child else self.chosen.value

    def complain(self, path: Path, message: str) -> None:
        if self.child:
            self.child.complain(path, message)
        else:
            super().complain(path, message)
