from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score

from osmia.analyses import analyze, build_report, parse_spec
from osmia.simulate import Instrument, dilution_series, experiment, six_odors
from osmia.simulate.demo import studies
from osmia.simulate.instrument import Sniff


def values(samples):
    (block,) = samples.blocks.values()
    return np.array([measurement.values for measurement in block.measurements])


def classes_by_day(samples):
    return Counter(zip(samples.texts("label"), (t.date() for t in samples.times), strict=True))


@pytest.mark.parametrize("simulate", [six_odors, dilution_series, experiment])
def test_a_seed_decides_the_data_which_are_marked_as_simulated(simulate):
    assert simulate().simulated
    assert np.array_equal(values(simulate(seed=1)), values(simulate(seed=1)))
    assert not np.array_equal(values(simulate(seed=1)), values(simulate(seed=2)))


def test_a_sensor_rises_to_its_power_law_and_recovers():
    rng = np.random.default_rng(0)
    nose = replace(Instrument.random(3, rng), noise=0, repeatability=0)
    response = nose.response(np.full(3, 0.5), np.array([16.0]), rng)
    (curve,) = nose.curves(Sniff(1, 10, 400, 1200), response, np.ones(1), rng)
    assert curve[9] == pytest.approx(nose.clean_air)
    assert curve[399] == pytest.approx(nose.clean_air * (1 + 0.5 * 16**nose.exponent))
    assert curve[-1] == pytest.approx(nose.clean_air)


def test_the_six_odors_are_all_measured_on_every_day():
    samples = six_odors()
    assert values(samples).shape == (100, 1200, 9)
    assert len(classes_by_day(samples)) == 6 * 5
    assert samples.times == sorted(samples.times)


def test_the_six_odors_are_hard_but_not_hopeless():
    samples = six_odors()
    curves = values(samples)
    response = curves[:, 900] - curves[:, 0]
    accuracy = cross_val_score(LinearDiscriminantAnalysis(), response, samples.texts("label"))
    assert 0.8 < accuracy.mean() < 0.99


def test_humidity_moves_the_sensors_of_the_dilution_series():
    samples = dilution_series()
    start = values(samples)[:, 0]
    assert np.corrcoef(start[:, 0], start[:, -1])[0, 1] > 0.5
    assert [role == "blank" for role in samples.roles] == list(
        samples.numbers("concentration") == 0
    )


def test_a_confounded_experiment_measures_each_class_on_its_own_day():
    assert len(classes_by_day(experiment(days=3, confounded=True))) == 3
    assert len(classes_by_day(experiment(days=3))) == 9


def test_replicates_are_grouped_by_specimen():
    samples = experiment(kind="vector", specimens=4, replicates=3)
    assert values(samples).shape == (36, 8)
    assert set(Counter(samples.texts(samples.group)).values()) == {3}


def test_every_spec_of_the_demo_runs_and_is_reported_as_simulated():
    for study in studies():
        for spec in study.specs:
            if "validation" in type(parse_spec(spec)).model_fields:
                spec = spec | {"validation": {"repeats": 1, "folds": 2}}
            assert build_report(analyze(study.samples, spec)).simulated
