"""An object's fields. A child's name is its parent's, a dot, and its own key."""

from functools import cached_property
from typing import Any

from frontend.schema_form.controls import UNSET, Control, Path, Switch
from frontend.schema_form.schema import constants, is_scalar


class Group(Control):
    """An object. Where it has primary fields, the others are folded away."""

    @cached_property
    def children(self) -> dict[str, Control]:
        given = self.initial if isinstance(self.initial, dict) else {}
        fields = {
            key: self.form.control(
                schema, f"{self.name}.{key}", given.get(key, schema.get("default", UNSET))
            )
            for key, schema in self.schema["properties"].items()
            if "const" not in schema
        }
        idle = set()
        for key in fields:
            for sibling, values in self.schema["properties"][key].get("x-when", {}).items():
                fields[sibling].redraws = True
                if fields[sibling].value() not in values:
                    idle.add(key)
        return {key: child for key, child in fields.items() if key not in idle}

    @property
    def folded(self) -> list[Control]:
        fields = self.schema["properties"]
        rest = [child for key, child in self.children.items() if "x-primary" not in fields[key]]
        # Small controls go last and together, where they can share rows.
        rest.sort(key=lambda child: (is_scalar(child.schema), isinstance(child, Switch)))
        return rest if len(rest) < len(self.children) else []

    @property
    def shown(self) -> list[Control]:
        folded = {child.name for child in self.folded}
        return [child for child in self.children.values() if child.name not in folded]

    @property
    def unfolded(self) -> bool:
        """Open if the user opened it, or if it hides an error."""
        return self.name in self.form.data.getlist("unfolded") or any(
            faulty == child.name or faulty.startswith(f"{child.name}.")
            for faulty in self.form.errors
            for child in self.folded
        )

    def value(self) -> dict[str, Any]:
        values = {key: child.value() for key, child in self.children.items()}
        return constants(self.schema) | {k: v for k, v in values.items() if v is not UNSET}

    def complain(self, path: Path, message: str) -> None:
        # A path also holds the tags of unions, which are not fields.
        for depth, key in enumerate(path):
            if key in self.children:
                return self.children[str(key)].complain(path[depth + 1 :], message)
        return super().complain(path, message)
