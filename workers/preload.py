"""Imported once by the fork server, so that no job pays for imports or for loading kernels.

Nothing here may open the database or leave a thread running: neither survives a fork.
"""

import gc
import logging
import signal
from importlib import import_module

import django
import numba


def _load_everything() -> None:
    from apps.jobs.kinds import load_kinds
    from osmia.analyses import NAMES, get_analysis

    import_module("workers.process")
    import_module("skops.io")
    load_kinds()
    for name in NAMES:
        get_analysis(name)
    # numba sets itself up during its first compilation, and also before it first reads its cache.
    numba.njit(lambda: 0)()


signal.signal(signal.SIGINT, signal.SIG_IGN)
django.setup()
try:
    _load_everything()
except Exception:
    logging.getLogger(__name__).exception("Preloading failed, so jobs will be slow to start")
# The collector would otherwise touch, and so copy, all of this memory in every job.
gc.freeze()
