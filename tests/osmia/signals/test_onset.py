import numpy as np
import pytest

from osmia.data import Samples
from osmia.signals.onset import clean_air_seconds


def detected(shape, noise=0.01):
    random = np.random.default_rng(0)
    values = 10 + shape[:, None] * random.uniform(1, 3, (20, 1, 4))
    values += noise * random.normal(size=values.shape)
    return clean_air_seconds(Samples.from_matrix(values).blocks["array"])


SECONDS = np.arange(200.0)


@pytest.mark.parametrize("noise", [0, 0.01, 0.05])
def test_the_quiet_start_is_found_and_never_reaches_into_the_odor(noise):
    assert 25 <= detected(1 - np.exp(-np.clip(SECONDS - 40, 0, None) / 8), noise) <= 40


@pytest.mark.parametrize(
    "shape", [1 - np.exp(-SECONDS / 30), SECONDS / 200, (SECONDS / 200) ** 2, 0 * SECONDS]
)
def test_curves_that_move_from_the_start_or_never_have_none(shape):
    assert detected(shape) is None
