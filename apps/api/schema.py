"""The OpenAPI schema: errors on every operation, and the library's own models in bodies."""

from functools import reduce
from operator import or_
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from pydantic import TypeAdapter
from rest_framework import serializers

from apps.api.errors import ErrorSerializer
from osmia.analyses import NAMES, get_analysis


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            content = {"application/json": {"schema": error}}
            operation["responses"]["default"] = {"description": "An error.", "content": content}
        return operation


class SpecField(serializers.JSONField):
    """Checked by the library, whose messages name the setting at fault."""


class SpecSchema(OpenApiSerializerFieldExtension):
    target_class = SpecField

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        any_spec = TypeAdapter(reduce(or_, (get_analysis(name).spec for name in NAMES)))
        schema = any_spec.json_schema(ref_template="#/components/schemas/Spec.{model}")
        for name, part in schema.pop("$defs", {}).items():
            component = ResolvedComponent(f"Spec.{name}", ResolvedComponent.SCHEMA, part, name)
            auto_schema.registry.register_on_missing(component)
        return schema
