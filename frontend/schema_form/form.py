"""Builds the controls for a model, and turns what they hold into an instance or into errors."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.http import QueryDict
from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from frontend.refusals import sentence
from frontend.schema_form.controls import Control, Entry, Option, Select, Switch
from frontend.schema_form.group import Group
from frontend.schema_form.items import Items
from frontend.schema_form.schema import (
    Schema,
    branches,
    has_choices,
    inlined,
    is_scalar,
    item_schema,
)
from frontend.schema_form.typed_lists import Lines, Numbers, Pairs
from frontend.schema_form.union import Union
from osmia.errors import InputError

Model = TypeVar("Model", bound=BaseModel)


class SchemaForm(Generic[Model]):
    """`choices` answers the `x-choose` hints.

    A post that names an `edit` (add a row, change a menu) only asks for the form to be redrawn.
    """

    def __init__(
        self,
        model: type[Model],
        data: QueryDict | None = None,
        *,
        initial: Mapping[str, Any] | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.model = model
        self.data = data or QueryDict()
        self.edit = str(self.data.get("edit", ""))
        self.choices = choices or {}
        self.errors: dict[str, str] = {}
        schema, defaults = _described(model)
        self.root = Group(self, schema, "form", {**defaults, **(initial or {})})

    def submitted(self) -> Model | None:
        """The model as posted; None before that, and when the form has errors to show."""
        if self.edit or not self.data:
            return None
        try:
            return self.model.model_validate(self.root.value())
        except ValidationError as invalid:
            for error in invalid.errors():
                message = error["msg"].removeprefix("Value error, ").rstrip(".") + "."
                if error["type"] == "too_short":
                    message = f"Give at least {error['ctx']['min_length']}."
                self.root.complain(error["loc"], _REWORDED.get(error["type"], message))
            return None

    def refuse(self, error: InputError) -> None:
        """Shows a service's refusal at the field that it names."""
        path = [int(key) if key.isdecimal() else key for key in (error.field or "").split(".")]
        self.root.complain(path, sentence(error))

    def control(self, schema: Schema, name: str, initial: Any) -> Control:
        forms = branches(schema)
        real = [form for form in forms if form.get("type") != "null"]
        nullable = len(real) < len(forms)
        if len(real) > 1 or (nullable and not is_scalar(real[0]) and "items" not in real[0]):
            return Union(self, schema, name, initial, redraws=True)
        schema = real[0] | {key: value for key, value in schema.items() if key != "anyOf"}
        if schema.get("type") == "boolean" and nullable:
            schema["x-choices"] = [{"value": True, "title": "Yes"}, {"value": False, "title": "No"}]
        return _kind(schema)(self, schema, name, initial, nullable)

    def options(self, schema: Schema) -> list[Option]:
        described = [Option(**choice) for choice in schema.get("x-choices", ())]
        allowed = schema.get("enum", [schema["const"]] if "const" in schema else None)
        if allowed is not None:
            titled = {option.value: option for option in described}
            return [titled.get(value) or Option(value, _title(value)) for value in allowed]
        from_dataset = self.choices.get(schema.get("x-choose", ""), ())
        return described + [Option(name, name) for name in from_dataset]


def _kind(schema: Schema) -> type[Control]:
    if has_choices(schema):
        return Select
    if schema.get("type") == "array":
        item = item_schema(schema)
        return Items if has_choices(item) else _LISTS.get(item.get("type", ""), Items)
    if schema.get("type") == "object":
        return Group if "properties" in schema else Pairs
    return Switch if schema.get("type") == "boolean" else Entry


_LISTS: dict[str, type[Control]] = {"string": Lines, "integer": Numbers, "number": Numbers}
_REWORDED = {
    "missing": "This is needed.",
    "int_parsing": "Enter a whole number.",
    "int_from_float": "Enter a whole number.",
    "float_parsing": "Enter a number.",
}


@cache
def _described(model: type[BaseModel]) -> tuple[Schema, dict[str, Any]]:
    """The schema, and the defaults, of which a schema lacks those that a factory makes."""
    schema = model.model_json_schema()
    defaults = {
        name: to_jsonable_python(field.get_default(call_default_factory=True))
        for name, field in model.model_fields.items()
        if not field.is_required()
    }
    untitled = {"title": "", "description": ""}
    schema = inlined(schema, schema.get("$defs", {})) | untitled
    # Pydantic lists inherited fields first; a model's own are what sets it apart.
    order = [name for kind in model.__mro__ for name in vars(kind).get("__annotations__", ())]
    schema["properties"] = dict(
        sorted(schema["properties"].items(), key=lambda p: order.index(p[0]))
    )
    return schema, defaults


def _title(value: Any) -> str:
    return str(value).replace("-", " ").replace("_", " ").capitalize()
