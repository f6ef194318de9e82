import numpy as np
import plotly.graph_objects as go
import pytest

from osmia.analyses import analyze, build_report
from osmia.data import Channel, Measurement, Record, Samples, SensorArray
from osmia.errors import InputError
from osmia.recipes.presets import QUANTIFICATION_PRESETS
from osmia.report import Figure
from osmia.result import Result
from osmia.simulate import dilution_series


def mixtures(count=60, noise=0.1, seed=0):
    random = np.random.default_rng(seed)
    amounts = random.uniform(0, 10, (count, 2))
    values = amounts @ random.uniform(0, 1, (2, 6)) + noise * random.normal(size=(count, 6))
    return Samples.from_matrix(values, a=amounts[:, 0].tolist(), b=(100 * amounts[:, 1]).tolist())


def run(samples, target="a", recipe="ridge", validation=None, **more):
    spec = {"analysis": "quantification", "target": target, "recipe": recipe, **more}
    return analyze(samples, spec | {"validation": validation or {"repeats": 1}})


@pytest.mark.parametrize("preset", QUANTIFICATION_PRESETS)
def test_every_preset_learns_reports_and_survives_being_stored(preset):
    samples = mixtures()
    result = run(samples, recipe=preset)
    assert result.metrics["r2"] > 0.7
    loaded = Result.from_bytes(result.to_bytes(), with_model=True)
    assert np.array_equal(loaded.model.predict(samples), result.model.predict(samples))
    blocks = [block for section in build_report(loaded).sections for block in section.blocks]
    figures = {b.name: go.Figure(b.plot) for b in blocks if isinstance(b, Figure)}
    assert {"agreement-1", "residuals-1"} <= set(figures)


def test_several_targets_each_get_their_own_score_and_model():
    samples = mixtures()
    both = run(samples, ["a", "b"])
    assert both.metrics["rmse:a"] == pytest.approx(run(samples).metrics["rmse"])
    assert both.metrics["r2"] == pytest.approx((both.metrics["r2:a"] + both.metrics["r2:b"]) / 2)
    assert both.model.predict(samples)[:, 1] == pytest.approx(samples.numbers("b"), abs=100)
    assert "The score: b" in [section.title for section in build_report(both).sections]


def test_prediction_intervals_hold_what_they_promise():
    result = run(mixtures(400, noise=0.5))
    held = np.mean([row["low"] <= row["true"] <= row["high"] for row in result.rows("predictions")])
    assert held == pytest.approx(result.metrics["interval_coverage"])
    assert held == pytest.approx(0.95, abs=0.025)


def test_leaving_one_concentration_out_tests_each_level_as_a_whole():
    result = run(dilution_series(), "concentration", "pls", {"scheme": "leave-one-level-out"})
    rows = result.rows("predictions")
    assert (
        len({(row["fold"], row["true"]) for row in rows}) == len({row["true"] for row in rows}) > 3
    )
    assert len({row["fold"] for row in rows}) == len({row["true"] for row in rows})
    assert result.metrics["r2"] > 0.8


def test_noise_explains_nothing_and_says_so():
    result = run(mixtures(noise=1e4), recipe="auto")
    assert result.metrics["r2"] < 0.1
    assert result.summary.startswith("No better than chance")


def test_the_logarithm_of_the_target_suits_a_power_law():
    amounts = np.geomspace(1, 1000, 60)
    values = np.log(amounts)[:, None] + 0.01 * np.random.default_rng(0).normal(size=(60, 3))
    samples, ridge = Samples.from_matrix(values, a=amounts.tolist()), {"model": {"model": "ridge"}}
    plain, logged = (run(samples, recipe=ridge | {"log_target": log}) for log in (False, True))
    assert logged.metrics["rmse"] < plain.metrics["rmse"] / 10


def test_compensating_for_humidity_recovers_what_it_hid():
    random = np.random.default_rng(0)
    channels = [Channel(name="S"), Channel(name="RH", role="ambient")]
    array = SensorArray(name="nose", kind="vector", channels=channels)
    samples = Samples.from_records(
        Record(str(i), array, Measurement(np.array([a + 0.2 * rh, rh])), {"a": str(a)})
        for i, (a, rh) in enumerate(random.uniform([0, 20], [10, 80], (60, 2)))
    )
    assert run(samples, corrections=["ambient"]).metrics["rmse"] < run(samples).metrics["rmse"] / 10


def test_a_target_that_is_not_a_number_is_refused_with_its_sample(samples):
    with pytest.raises(InputError, match="The sample 1 has label = a"):
        run(samples, "label")


def test_guessing_knows_only_the_training_samples():
    levels = np.arange(1, 21).repeat(3)
    samples = Samples.from_matrix(np.random.default_rng(0).normal(size=(60, 4)), a=levels.tolist())
    result = run(samples, validation={"scheme": "holdout", "by": "a", "test": [20]})
    assert (result.metrics["mean_rmse"], result.metrics["r2"]) == (pytest.approx(10), None)
    assert result.summary.startswith("No better than chance")


def test_levels_stay_whole_even_when_replicates_are_split():
    validation = {"scheme": "leave-one-level-out", "ignore_groups": True}
    rows = run(dilution_series(), "concentration", validation=validation).rows("predictions")
    assert len({row["fold"] for row in rows}) == len({row["true"] for row in rows})


def test_nan_as_a_target_is_refused_and_an_absurd_reading_counts_as_missing():
    samples = mixtures()
    samples.blocks["array"].measurements[3].values[2] = 1e308
    assert run(samples, recipe="auto").metrics["r2"] > 0.7
    samples.attributes["a"][4] = "NaN"
    with pytest.raises(InputError, match="The sample 5 has a = NaN"):
        run(samples)
