"""What Osmia makes of published measurements. docs/benchmarks.md credits their makers."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.peers import RelativeSVC
from benchmarks.real_sets import LAYOUTS
from osmia.analyses import analyze
from osmia.readers import read
from osmia.recipes.classifiers import SVM
from osmia.validation.fold import inner_splits
from osmia.validation.splits import split_seed

BOTTLE_OUT = {"scheme": "leave-one-out", "group": "bottle"}


@pytest.fixture
def load(real_data):
    return lambda name: read([real_data / name], LAYOUTS.get(name))


def textbook_features(values, rate_hz=18.5):
    response = values[:, 2:] - values[0, 2:]
    lag = round(20 * rate_hz)
    extremes = [
        np.take_along_axis(v, np.abs(v).argmax(axis=0)[None], axis=0)[0]
        for v in (response, response[lag:] - response[:-lag])
    ]
    return np.concatenate([np.trapezoid(response, dx=1 / rate_hz, axis=0), *extremes])


def tuned_pipeline(X, y, inner):
    """What GridSearchCV would give, without projecting anew for each of the 36 candidates."""
    candidates, accuracies = SVM().candidates, []
    for train, test in inner:
        projection = make_pipeline(StandardScaler(), LinearDiscriminantAnalysis())
        Z = projection.fit(X[train], y[train]).transform(X)
        machines = (RelativeSVC(**candidate).fit(Z[train], y[train]) for candidate in candidates)
        accuracies.append([np.mean(machine.predict(Z[test]) == y[test]) for machine in machines])
    best = candidates[np.mean(accuracies, axis=0).round(12).argmax()]
    return make_pipeline(StandardScaler(), LinearDiscriminantAnalysis(), RelativeSVC(**best)).fit(
        X, y
    )


def test_lda_svm_on_wine_predicts_what_plain_scikit_learn_does(load):
    wine = load("wine")
    result = analyze(wine, {"recipe": "lda-svm", "validation": BOTTLE_OUT})
    assert result.metrics["accuracy"] >= 0.97
    (block,) = wine.blocks.values()
    X = np.array([textbook_features(measurement.values) for measurement in block.measurements])
    classes, y = np.unique(wine.texts("label"), return_inverse=True)
    bottles, rows = np.array(wine.texts("bottle")), result.rows("predictions")
    groups = np.array([wine.texts("bottle").index(bottle) for bottle in bottles])
    for fold in range(22):
        ours = {row["sample"]: row["predicted"] for row in rows if row["fold"] == fold}
        test = np.isin(wine.keys, list(ours))
        assert len(set(bottles[test])) == 1
        inner = inner_splits(y[~test], groups[~test], split_seed(0, 0, fold))
        pipeline = tuned_pipeline(X[~test], y[~test], inner)
        assert classes[pipeline.predict(X[test])].tolist() == list(ours.values())


def test_auto_on_wine_with_one_bottle_out(load):
    assert analyze(load("wine"), {"validation": BOTTLE_OUT}).metrics["accuracy"] >= 0.98


def test_auto_on_coffee_is_freed_of_the_leak_in_its_baseline(load):
    result = analyze(load("coffee"), {})
    assert result.metrics["accuracy"] >= 0.87
    assert result.metrics["accuracy_with_level"] >= 0.90
    assert result.metrics["clean_air_raw_accuracy"] > 0.75
    assert "baseline-predicts-label" in [finding.code for finding in result.findings]
    assert "day" not in result.summary


def test_on_cyranose_odor_cannot_be_told_apart_from_day(load):
    result = analyze(load("cyranose"), {"validation": {"repeats": 2}})
    assert result.summary.startswith("Odor cannot be told apart from the day")


def test_auto_on_ethanol_with_level(load):
    spec = {"analysis": "quantification", "level": True, "validation": {"repeats": 3}}
    assert analyze(load("ethanol"), spec).metrics["rmse"] <= 1.0
