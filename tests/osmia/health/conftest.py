import numpy as np
import pytest

from osmia.analyses import analyze
from osmia.simulate import experiment


@pytest.fixture
def findings():
    """The findings of a health run, by code."""

    def run(samples, **spec):
        result = analyze(samples, {"analysis": "health", **spec})
        return {finding.code: finding for finding in result.findings}

    return run


@pytest.fixture
def curves():
    """Sound recordings `[sample][time][sensor]` of three clear classes, and their labels."""
    samples = experiment(specimens=15, separation=0.4)
    (block,) = samples.blocks.values()
    return np.array([one.values for one in block.measurements]), np.array(samples.texts("label"))
