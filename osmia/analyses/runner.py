"""Runs an analysis on this machine's cores."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import version
from typing import Any

from threadpoolctl import ThreadpoolController

from osmia.analyses.analysis import Spec
from osmia.analyses.catalogue import get_analysis, parse_spec
from osmia.data import Samples
from osmia.errors import InputError
from osmia.result import Result


def analyze(
    samples: Samples,
    spec: Spec | Mapping[str, Any],
    *,
    threads: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Result:
    """The result is the same for any `threads`. `progress` is told parts done and parts in all."""
    spec = spec if isinstance(spec, Spec) else parse_spec(spec)
    if not len(samples):
        raise InputError("There are no samples to analyse. Import some first.")
    analysis = get_analysis(spec.analysis)
    # Parts share out the cores; threads within BLAS would only compete, and change roundings.
    with ThreadpoolController().limit(limits=1):
        study, parts = analysis.plan(samples, spec)
        outputs = []
        with ThreadPoolExecutor(threads or _cores()) as pool:
            for output in pool.map(lambda part: analysis.compute(study, part), parts):
                outputs.append(output)
                if progress:
                    progress(len(outputs), len(parts))
        result = analysis.combine(study, outputs)
    result.findings.extend(samples.findings)
    result.spec = spec.model_dump(mode="json")
    result.versions = dict(_versions())
    result.simulated = samples.simulated
    return result


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _versions() -> dict[str, str]:
    return {name: version(name) for name in ("osmia", "numpy", "scipy", "scikit-learn", "numba")}
