"""Imported once by the fork server, so that no job pays for imports or for loading kernels.

Nothing here may open the database or leave a thread running: neither survives a fork.
"""

import gc
import logging
import signal
from importlib import import_module

import django
import numpy as np


def _load_everything() -> None:
    from apps.jobs.kinds import load_kinds
    from osmia.analyses import NAMES, get_analysis

    import_module("workers.process")
    load_kinds()
    for name in NAMES:
        get_analysis(name)


def _rehearse() -> None:
    """A tiny run loads the commonest kernels and fills the libraries' caches.

    On a new install it compiles them, while the user is still signing in.
    """
    from osmia.analyses import analyze
    from osmia.data import Samples

    noise = Samples.from_matrix(np.random.default_rng(0).normal(size=(12, 30, 3)), label="abc" * 4)
    spec = {"recipe": "lda-svm", "validation": {"folds": 2, "repeats": 1}}
    analyze(noise, spec, threads=1).to_bytes()


signal.signal(signal.SIGINT, signal.SIG_IGN)
django.setup()
try:
    _load_everything()
    _rehearse()
except Exception:
    logging.getLogger(__name__).exception("Preloading failed, so jobs will be slow to start")
# The collector would otherwise touch, and so copy, all of this memory in every job.
gc.freeze()
