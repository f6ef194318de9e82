"""The real settings, in a scratch home. DATABASE_URL chooses PostgreSQL, as it does for users."""

import atexit
import os
import shutil
import tempfile

os.environ["OSMIA_HOME"] = tempfile.mkdtemp(prefix="osmia-tests-")
atexit.register(shutil.rmtree, os.environ["OSMIA_HOME"], ignore_errors=True)

from osmia_platform.settings import *  # noqa: E402, F403
from osmia_platform.settings import DATABASES, OSMIA_HOME  # noqa: E402

# A file, not memory, so that threads contend for SQLite as they do in service.
on_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"]["TEST"] = {
    "NAME": str(OSMIA_HOME / "test.sqlite3") if on_sqlite else f"osmia_test_{os.getpid()}"
}
DATABASES["default"]["CONN_MAX_AGE"] = 0
# Only the `stack` fixture has workers. Elsewhere messages go unread, and `run_jobs` does the work.
REDIS_URL = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
