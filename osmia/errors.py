"""The one error that users are meant to read."""

from pydantic import ValidationError


class InputError(ValueError):
    """Input that cannot be used. The message names the file, row or field, and the way out."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

    @classmethod
    def from_validation(cls, error: ValidationError) -> "InputError":
        """The first of pydantic's complaints, under the dotted name of its field."""
        first = error.errors()[0]
        # Unions tag their branches <like this>; those are not fields that the user wrote.
        field = ".".join(str(part) for part in first["loc"] if not str(part).startswith("<"))
        reason = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            reason = "There is no such setting."
        return cls(f"{field}: {reason}" if field else reason, field=field or None)
