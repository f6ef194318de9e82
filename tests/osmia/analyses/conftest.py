import numpy as np
import pytest

from osmia.data import Samples


@pytest.fixture
def table():
    """Makes a table of classes that lie `apart` by so many deviations on every sensor."""

    def make(sizes=(12, 12, 12), sensors=6, apart=2.0, seed=0, names="abcdefgh"):
        random = np.random.default_rng(seed)
        codes = np.repeat(np.arange(len(sizes)), sizes)
        centres = apart * random.normal(size=(len(sizes), sensors))
        values = centres[codes] + random.normal(size=(len(codes), sensors))
        return values, [names[code] for code in codes]

    return make


@pytest.fixture
def samples(table):
    values, labels = table()
    return Samples.from_matrix(values, label=labels)
