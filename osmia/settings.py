"""The base of every spec, and the hints from which forms are drawn.

Forms read a spec's JSON schema: titles, descriptions, defaults, bounds, and these keys.

- `x-primary`: shown at once; every other field is folded away.
- `x-choose`: the choices are the dataset's `attribute`s, `number` attributes or `array`s.
- `x-choices`: `[{value, title, description, section}]` for a text field or a list of texts.
- `x-when`: `{sibling: [values]}`; the field matters only while the sibling has one of them.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Frozen, so that equal settings can share work; strict about unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def hints(
    *,
    primary: bool = False,
    choose: Literal["attribute", "number", "array"] | None = None,
    choices: Mapping[str, str] | Sequence[Mapping[str, str]] | None = None,
    when: Mapping[str, Sequence[Any]] | None = None,
) -> dict[str, Any]:
    """A field's `json_schema_extra`. `choices` may be just `{value: title}`."""
    if isinstance(choices, Mapping):
        choices = [{"value": v, "title": t[:1].upper() + t[1:]} for v, t in choices.items()]
    given = {"x-primary": primary, "x-choose": choose, "x-choices": choices, "x-when": when}
    return {key: value for key, value in given.items() if value}
