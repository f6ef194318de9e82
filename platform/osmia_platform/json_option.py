"""An option that takes a JSON object, inline or as the path of a file."""

import json
from pathlib import Path
from typing import Any

import click


class _Json(click.ParamType):
    name = "json"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> dict[str, Any]:
        if isinstance(value, dict):
            return value
        inline = value.lstrip().startswith(("{", "["))
        source = "The text" if inline else value
        try:
            parsed = json.loads(value if inline else Path(value).read_bytes())
        except OSError as error:
            self.fail(f"{value} is neither a JSON object nor a file: {error.strerror}.", param, ctx)
        except (ValueError, RecursionError) as error:
            self.fail(f"{source} is not valid JSON: {error}.", param, ctx)
        if not isinstance(parsed, dict):
            self.fail(f"{source} must hold a JSON object, in curly brackets.", param, ctx)
        return parsed


JSON = _Json()
