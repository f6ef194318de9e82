import numpy as np

from osmia.data import Samples
from osmia.simulate import dilution_series, experiment, six_odors


def test_the_sound_demo_studies_raise_nothing(findings):
    assert findings(six_odors()) == {}
    assert findings(dilution_series(), target="concentration") == {}


def test_at_most_one_clean_study_in_twenty_raises_an_alarm(findings):
    studies = [
        experiment(
            classes=2 + seed % 4,
            replicates=1 + seed % 3,
            days=1 + seed % 5,
            separation=seed % 7 / 15,
            kind="curve" if seed % 2 else "vector",
            seed=seed,
        )
        for seed in range(60)
    ]
    assert sum(bool(findings(samples)) for samples in studies) <= 3


def test_at_most_one_sorted_skewed_or_heavy_tailed_table_in_twenty_raises_an_alarm(findings):
    alarms = 0
    labels = np.repeat([0, 1, 2], 25)
    for seed in range(100):
        rng = np.random.default_rng(seed)
        size = (len(labels), (3, 8, 32)[seed % 3])
        noise = rng.standard_t(3, size) if seed % 4 == 0 else rng.normal(size=size)
        values = rng.normal(0, seed % 5, (3, size[1]))[labels] + noise
        table = Samples.from_matrix(np.exp(values) if seed % 4 == 1 else values, label=labels)
        alarms += bool(findings(table))
    assert alarms <= 5
