import numpy as np
import pytest


@pytest.fixture(scope="session")
def correlated():
    """Makes classes of the given sizes on correlated features, in units that differ widely."""

    def make(sizes, features, seed=0, apart=0.7):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        X = rng.normal(size=(len(y), features)) + apart * rng.normal(size=(len(sizes), features))[y]
        X += rng.normal(size=(len(y), 1))
        return (X + rng.normal(0, 10, features)) * 10 ** rng.uniform(-2, 2, features), y

    return make
