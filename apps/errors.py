"""Refusals that the API answers with a status of their own."""

from osmia.errors import InputError


class Conflict(InputError):
    """The input is well formed, but contradicts what is stored."""


class TooLarge(InputError):
    """The input is past a limit on size."""
