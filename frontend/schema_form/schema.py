"""Questions about one node of a JSON schema."""

from typing import Any

Schema = dict[str, Any]

_SCALARS = {"string": str, "integer": int, "number": (int, float), "boolean": bool}
_TYPES: dict[str, Any] = {**_SCALARS, "object": dict, "array": (list, tuple), "null": type(None)}


def inlined(node: Any, definitions: Schema) -> Any:
    """Follows every `$ref`, and turns `oneOf` and unions of unions into one flat `anyOf`."""
    if isinstance(node, list):
        return [inlined(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    own = {
        "anyOf" if key == "oneOf" else key: inlined(value, definitions)
        for key, value in node.items()
        if key not in ("$ref", "$defs")
    }
    if "$ref" in node:
        own = inlined(definitions[node["$ref"].rpartition("/")[2]], definitions) | own
    if "anyOf" in own:
        own["anyOf"] = [leaf for branch in own["anyOf"] for leaf in branch.get("anyOf", [branch])]
    return own


def branches(schema: Schema) -> list[Schema]:
    """The forms that a value may take. Hints written on a union belong to its plain branches."""
    hints = {key: schema[key] for key in ("x-choices", "x-choose") if key in schema}
    return [
        branch if branch.get("type") in ("object", "null") else hints | branch
        for branch in schema.get("anyOf", [schema])
    ]


def item_schema(schema: Schema) -> Schema:
    """What a list holds. Hints written on the list belong to its items."""
    hints = {key: schema[key] for key in ("x-choices", "x-choose") if key in schema}
    return hints | schema.get("items", {})


def is_scalar(schema: Schema) -> bool:
    return schema.get("type") in _SCALARS or "enum" in schema


def has_choices(schema: Schema) -> bool:
    return is_scalar(schema) and bool({"enum", "const", "x-choices", "x-choose"} & schema.keys())


def constants(schema: Schema) -> Schema:
    """The fixed properties of an object, which tell it from the other branches of a union."""
    return {key: p["const"] for key, p in schema.get("properties", {}).items() if "const" in p}


def describes(schema: Schema, value: Any) -> bool:
    """Whether `value` is of this branch's kind; not whether it is valid."""
    if "const" in schema or "enum" in schema:
        return value in schema.get("enum", [schema.get("const")])
    if not isinstance(value, _TYPES.get(schema.get("type", ""), object)):
        return False
    return all(value.get(key, fixed) == fixed for key, fixed in constants(schema).items())
