"""Secrets that are shown once, and stored only as a digest."""

import hashlib
import secrets

# Without look-alikes, since a generated password is read off a terminal.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_secret(prefix: str = "") -> str:
    return prefix + secrets.token_hex(24)


def digest_of(secret: str) -> str:
    """A fast hash is enough: 192 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
