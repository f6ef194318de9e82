"""A form for any pydantic model, drawn from its JSON schema and the hints of osmia.settings."""

from frontend.schema_form.form import SchemaForm

__all__ = ["SchemaForm"]
