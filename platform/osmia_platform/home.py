"""The folder that holds the default database and the generated secret."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def home_folder() -> Path:
    home = Path(os.environ.get("OSMIA_HOME") or "~/.osmia").expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file makes processes that start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
