"""Checks on users' text, so that both databases store the same and refuse the same."""

import re

from osmia import limits
from osmia.errors import InputError

# PostgreSQL cannot store NUL, and lone surrogates are not UTF-8.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def check_text(text: str, field: str, most: int = limits.TEXT_LENGTH) -> str:
    if len(text) > most:
        raise InputError(f"{field}: Use at most {most:,} characters.", field=field)
    if _UNSTORABLE.search(text):
        raise InputError(f"{field}: Remove the characters that are not text.", field=field)
    return text


def clean_name(name: str, field: str = "name", most: int = limits.NAME_LENGTH) -> str:
    if not name.strip():
        raise InputError(f"{field}: This may not be empty.", field=field)
    return check_text(name.strip(), field, most)
