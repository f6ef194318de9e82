"""Collections that are quicker to type than to build row by row."""

import re
from typing import Any

from frontend.schema_form.controls import Control, Path, as_number
from osmia.data import as_text


class Lines(Control):
    """Texts, one a line."""

    def written(self, value: Any) -> str:
        return "\n".join(value) if isinstance(value, list | tuple) else ""

    def value(self) -> list[str]:
        return [line.strip() for line in self.text.splitlines() if line.strip()]


class Pairs(Control):
    """A mapping, as `name = value` on each line."""

    def written(self, value: Any) -> str:
        pairs = value.items() if isinstance(value, dict) else ()
        return "\n".join(f"{name} = {as_text(given)}" for name, given in pairs)

    def value(self) -> dict[str, str]:
        pairs = (line.partition("=") for line in self.text.splitlines() if line.strip())
        return {name.strip(): given.strip() for name, _, given in pairs}


class Numbers(Control):
    """Parted by spaces. A bare comma does not part them, since 0,5 may mean a half."""

    def written(self, value: Any) -> str:
        return "  ".join(map(as_text, value)) if isinstance(value, list | tuple) else ""

    def value(self) -> list[Any]:
        return [as_number(word) for word in re.split(r"[,;]?\s+|;", self.text + " ") if word]

    def complain(self, path: Path, message: str) -> None:
        if any(isinstance(word, str) for word in self.value()):
            message = "Put spaces between the numbers, and write a half as 0.5."
        super().complain(path, message)
