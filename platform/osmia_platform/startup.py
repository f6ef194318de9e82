"""What every command that needs the database does first."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from osmia.errors import InputError

_MIGRATION_LOCK = int.from_bytes(b"osmia")


def start_django(*, shared_queue: bool = False) -> None:
    """Also creates or upgrades the database. Separate processes need a `shared_queue`."""
    if shared_queue and not os.environ.get("REDIS_URL"):
        raise InputError(
            "Separate processes need a queue between them: set REDIS_URL and DATABASE_URL. "
            "On one machine, `osmia serve` runs everything and needs neither."
        )
    os.environ["DJANGO_SETTINGS_MODULE"] = "osmia_platform.settings"
    try:
        django.setup()
        with _one_at_a_time():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0)
    except OSError as error:
        raise InputError(f"OSMIA_HOME must be a folder that you can write to: {error}") from None
    except OperationalError as error:
        raise InputError(f"The database cannot be used: {error}") from None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Web, worker and beat start together, and only one of them may migrate."""
    with (settings.OSMIA_HOME / "migration.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            connection.close()
