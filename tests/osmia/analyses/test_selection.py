import numpy as np
import pytest

from osmia.analyses import analyze, build_report
from osmia.analyses.selection.sufficiency import smallest_sufficient
from osmia.data import Samples
from osmia.errors import InputError
from osmia.readers import read
from osmia.recipes.presets import CLASSIFICATION_PRESETS
from osmia.recipes.selectors import Selection
from osmia.report import Figure
from osmia.report.html import render_document
from osmia.result import Result
from osmia.simulate import experiment, honey_study

ONCE = {"folds": 3, "repeats": 1}
SELECTING = [
    name
    for name, preset in CLASSIFICATION_PRESETS.items()
    if any(isinstance(step, Selection) for recipe in preset.recipes for step in recipe.steps)
]


def select(samples, **spec):
    return analyze(samples, {"analysis": "selection", "validation": ONCE, **spec})


def planted(sensors=8):
    """Four classes, which sensors 3 and 6 tell apart together."""
    y = np.arange(60) % 4
    X = np.random.default_rng(0).normal(size=(60, sensors))
    X[:, [2, 5]] += 9 * np.column_stack([y % 2, y // 2])
    return X, y


def replicated_noise(replicates, sensors=40):
    rng = np.random.default_rng(0)
    specimen = np.repeat(np.arange(60), replicates)
    X = rng.normal(size=(60, sensors))[specimen] + rng.normal(0, 0.01, (len(specimen), sensors))
    named = {"specimen": specimen} if replicates > 1 else {}
    return Samples.from_matrix(X, label=specimen % 3, **named)


@pytest.fixture(scope="module")
def honey():
    return select(honey_study(), validation={"repeats": 1})


def test_it_names_the_sensors_that_are_needed():
    X, y = planted()
    result = select(Samples.from_matrix(X, label=y))
    assert set(result.details["needed"]) == set(result.details["chosen"]) == {"3", "6"}
    assert result.summary.startswith("2 of the 8 sensors are enough")
    assert result.metrics["accuracy"] == result.metrics["array_accuracy"] == 1
    assert result.tables["frequencies"]["share"] == [1, 1]
    assert result.tables["sizes"]["value"][0] < 0.7


def test_a_search_that_loses_to_all_features_is_said_to():
    X, y = planted()
    result = select(Samples.from_matrix(X, label=y), selector={"step": "percentile", "keep": 1})
    assert "selection-loses" in {finding.code for finding in result.findings}


def test_neighbouring_columns_can_count_as_one_sensor():
    X, y = planted()
    result = select(
        Samples.from_matrix(X, label=y),
        features={"per_sensor": 2},
        selector={"step": "sequential", "whole_sensors": True},
    )
    assert set(result.details["needed"]) == set(result.details["chosen"]) == {"3–4", "5–6"}
    assert (result.metrics["features_kept"], result.metrics["sensors"]) == (4, 4)


def test_on_simulated_honey_the_bounded_criterion_needs_fewer_features(honey):
    bounded, unbounded = (row["size"] for row in honey.rows("paths") if row["kept"])
    assert bounded < unbounded
    assert {name[0] for name in honey.details["needed"]} == {"N", "T"}
    assert honey.metrics["sensors_needed"] < 20


def test_the_page_shows_the_search_and_the_outer_estimate(honey):
    report = build_report(Result.from_bytes(honey.to_bytes()))
    names = [b.name for s in report.sections for b in s.blocks if isinstance(b, Figure)]
    assert len(names) == len(set(names))
    assert {"array", "ranking-bounded", "ranking-unbounded", "pairs", "frequencies"} < set(names)
    assert {"path-accuracy", "path-bounded", "path-unbounded", "confusion"} < set(names)
    assert "percentile forward selection (the top 33.3 %" in render_document(report, "Honey")


def test_the_stored_model_predicts_from_raw_measurements(honey):
    model, samples = Result.from_bytes(honey.to_bytes(), with_model=True).model, honey_study()
    assert np.array_equal(model.predict_proba(samples), honey.model.predict_proba(samples))
    assert np.mean(model.predict(samples) == samples.texts("label")) > 0.8


@pytest.mark.parametrize("replicates", [1, 3])
@pytest.mark.parametrize("preset", SELECTING)
def test_noise_scores_at_chance_through_every_selector(preset, replicates):
    recipe = CLASSIFICATION_PRESETS[preset].recipes[0].model_dump()
    recipe["model"] = {"model": "lda", "shrinkage": 0.01}
    result = analyze(replicated_noise(replicates), {"recipe": recipe, "validation": ONCE})
    assert result.metrics["accuracy"] < 0.48


def test_on_noise_no_array_is_recommended_though_the_search_is_pleased():
    result = select(replicated_noise(3, sensors=200))
    assert result.summary.startswith("No better than chance")
    assert "sensors_needed" not in result.metrics
    assert (
        max(result.tables["paths"]["accuracy"]) > 0.7 > 0.5 > max(result.tables["sizes"]["value"])
    )


def test_faulty_sensors_are_named_and_never_chosen():
    X, y = planted()
    faulty = np.column_stack([X, np.ones(60), X[:, 2], 2 * X[:, 5]])
    result = select(Samples.from_matrix(faulty, label=y))
    said = {finding.code: finding.message for finding in result.findings}
    assert "9 never changes and 10 repeats 3" in said["constant-channel"]
    assert said["features-set-aside"].endswith("11.")
    assert set(result.tables["frequencies"]["name"]) == {"3", "6"}


@pytest.mark.parametrize(
    "selector",
    [
        {"step": "sequential", "direction": "stepwise", "judge": "qda"},
        {"step": "sequential", "direction": "backward", "judge": "wilks", "keep": 2},
        {"step": "sequential", "judge": "classifier", "classifier": {"model": "naive-bayes"}},
        {"step": "elimination", "by": "forest"},
    ],
    ids=str,
)
def test_any_search_has_the_same_page(selector):
    X, y = planted(sensors=6)
    model = {"model": "lda", "shrinkage": 0.01}
    result = select(Samples.from_matrix(X, label=y), selector=selector, model=model)
    assert set(result.details["chosen"]) == {"3", "6"}
    assert len(set(result.tables["paths"]["search"])) == 3
    assert "Sensors needed" in render_document(build_report(result), "Planted")


def test_one_sensor_and_two_classes_are_enough_for_a_page():
    result = select(Samples.from_matrix([[0.0]] * 4 + [[1.0]] * 4, label="aaaabbbb"))
    assert result.metrics["accuracy"] == 1
    assert "There is only one sensor" in render_document(build_report(result), "One")


def test_a_selector_is_a_step_of_a_quantification_too():
    X = np.random.default_rng(0).normal(size=(60, 100))
    samples = Samples.from_matrix(X, amount=X[:, 7] + 0.05 * X[:, 0])
    recipe = {"steps": [{"step": "standardise"}, {"step": "percentile"}]}
    spec = {"analysis": "quantification", "target": "amount", "validation": ONCE}
    assert analyze(samples, spec | {"recipe": recipe}).metrics["r2"] > 0.9
    assert analyze(samples, spec | {"recipe": "pls"}).metrics["r2"] < 0.6


def test_threads_do_not_change_the_result():
    spec = {"analysis": "selection", "selector": {"step": "elimination"}, "validation": ONCE}
    spec["model"] = {"model": "naive-bayes"}
    one, two = (analyze(experiment(sensors=3, kind="vector"), spec, threads=n) for n in (1, 2))
    assert one.tables == two.tables


def test_a_band_past_the_whole_ranking_is_refused(samples):
    with pytest.raises(InputError, match="at most 100 %"):
        select(samples, selector={"step": "percentile", "top_percent": 120})


def test_an_unknown_sensor_is_refused(samples):
    with pytest.raises(InputError, match="no sensor W9"):
        select(samples, features={"sensors": ["W9"]})


@pytest.mark.parametrize(
    ("misses", "expected"),
    [
        pytest.param([60, 30, 4, 5, 4], 2, id="a plateau"),
        pytest.param([60, 4, 25, 5, 4], 3, id="a lucky size below a poor one"),
        pytest.param([60, 7, 11, 9, 8], 1, id="a dip within the noise"),
        pytest.param([60, 30, 11, 9, 8], 3, id="too few samples to show a loss"),
        pytest.param([60, 50, 40, 25, 4], 4, id="every sensor helps"),
        pytest.param([30, 2, 2, 20, 30], 1, id="noise spoils the whole array"),
    ],
)
def test_the_smallest_sufficient_size_is_never_a_lucky_one(misses, expected):
    rng = np.random.default_rng(0)
    losses = np.array([rng.permutation(100) < count for count in misses], dtype=float)
    assert smallest_sufficient(losses, np.arange(100), 0.02) == expected


def test_half_of_the_drift_sensors_do_what_all_do(real_data):
    samples = read([real_data / "drift" / "batch1.dat"])
    result = select(samples, features={"per_sensor": 8})
    assert result.metrics["sensors"] == 16
    assert result.metrics["sensors_needed"] <= 8
    assert result.metrics["array_accuracy"] > 0.93
