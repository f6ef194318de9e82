from dataclasses import replace

import numpy as np
import orjson
import plotly.graph_objects as go
import pytest
from sklearn.metrics import roc_auc_score

from osmia.analyses import analyze, build_report, parse_spec
from osmia.data import Samples
from osmia.errors import InputError
from osmia.recipes.presets import CLASSIFICATION_PRESETS
from osmia.report import Figure, Text
from osmia.report.html import render_document
from osmia.result import Result
from osmia.simulate import experiment

ONCE = {"repeats": 1}


def run(samples, recipe="lda", validation=ONCE, **more):
    return analyze(samples, {"recipe": recipe, "validation": validation, **more})


def codes(result):
    return [finding.code for finding in result.findings]


def blocks(result, kind):
    report = build_report(Result.from_bytes(result.to_bytes()))
    return [b for section in report.sections for b in section.blocks if isinstance(b, kind)]


@pytest.mark.parametrize("preset", CLASSIFICATION_PRESETS)
def test_every_preset_learns_reports_and_survives_being_stored(preset, samples):
    result = run(samples, preset, {"repeats": 1, "folds": 3})
    assert result.metrics["accuracy"] > 0.8
    assert result.arrays["probabilities"].sum(axis=1) == pytest.approx(1)
    for figure in blocks(result, Figure):
        assert go.Figure(figure.plot).data
    loaded = Result.from_bytes(result.to_bytes(), with_model=True).model
    assert np.array_equal(loaded.predict_proba(samples), result.model.predict_proba(samples))


def test_the_model_predicts_from_raw_curves():
    study = experiment(specimens=12, separation=0.4)
    model = run(study.take(range(24)), "auto").model
    rest = study.take(range(24, 36))
    assert np.mean(model.predict(rest) == rest.texts("label")) > 0.9
    assert model.predict_proba(rest.take([3]))[0] == pytest.approx(model.predict_proba(rest)[3])


def test_threads_and_company_do_not_change_a_result():
    study, spec = experiment(separation=0.05), {"recipe": "random-forest", "validation": ONCE}
    alone = analyze(study, spec, threads=1)
    together = analyze(study, spec | {"compare": ["network", "svm"]}, threads=2)
    assert alone.tables["predictions"] == together.tables["predictions"]
    assert alone.metrics == together.metrics


def test_the_five_stenches_preset_scores_six_recipes_on_two_windows(table):
    values, labels = table()
    curves = values[:, None, :] * np.linspace(0, 1, 121)[:, None]
    result = run(
        Samples.from_matrix(curves, label=labels), "five-stenches", {"repeats": 2, "folds": 2}
    )
    recipes = [row for row in result.rows("scores") if row["role"] == "recipe"]
    assert len({row["name"] for row in recipes}) == 12
    assert all(
        None not in (r["deviation"], r["training"], r["training_deviation"]) for r in recipes
    )
    assert {"confusion", "roc", "principal", "discriminant", "tuning-2"} <= {
        figure.name for figure in blocks(result, Figure)
    }


def test_a_recipe_can_be_spelled_out_and_the_methods_paragraph_tells_it():
    recipe = {
        "features": {"baseline": "fraction", "kinds": ["steady-state"], "window": [10, 40]},
        "steps": [{"step": "standardise"}, {"step": "pca", "components": 3}],
        "model": {"model": "knn", "neighbours": 3},
    }
    result = run(experiment(replicates=2), recipe)
    (paragraph,) = [text.text for text in blocks(result, Text) if text.copyable]
    for told in (
        "60 simulated samples",
        "steady state",
        "10–40 s",
        "PCA",
        "neighbours 3",
        "specimen",
    ):
        assert told in paragraph
    assert parse_spec(result.spec).model_dump(mode="json") == result.spec


def test_the_roc_area_is_scikit_learns(table):
    values, labels = table(apart=0.4)
    result = run(Samples.from_matrix(values, label=labels))
    true, chances = result.tables["predictions"]["true"], result.arrays["probabilities"]
    assert result.metrics["roc_auc"] == pytest.approx(
        roc_auc_score(true, chances, multi_class="ovr")
    )


def test_a_confusion_cell_holds_its_samples(table):
    values, labels = table(apart=0.3)
    result = run(Samples.from_matrix(values, label=labels))
    cells = next(f for f in blocks(result, Figure) if f.name == "confusion").plot["data"][0]
    rows = result.rows("predictions")
    mistaken = {r["sample"] for r in rows if (r["true"], r["predicted"]) == ("a", "b")}
    assert mistaken
    assert set(cells["customdata"][0][1]) == mistaken


def test_forward_gives_the_mean_over_periods_and_counts_new_classes_as_wrong(table):
    values, labels = table()
    batches = [1, 2] * 12 + [10] * 12
    samples = Samples.from_matrix(values, label=labels, batch=batches)
    result = run(samples, validation={"scheme": "forward", "by": "batch"})
    assert result.tables["periods"]["period"] == ["2", "10"]
    assert result.metrics["mean_accuracy"] == pytest.approx(0.5, abs=0.05)
    assert "class-not-in-training" in codes(result)


def test_constant_and_twin_sensors_are_named_and_wide_tables_run(table):
    values, labels = table(sensors=80)
    values[:, 0], values[:, 1], values[:, 2] = 7, 5 + 1e-12 * values[:, 5], values[:, 3]
    result = run(Samples.from_matrix(values, label=labels), "lda-svm")
    message = next(f.message for f in result.findings if f.code == "constant-channel")
    assert all(told in message for told in ("1 never changes", "2 never changes", "4 repeats 3"))
    assert result.metrics["accuracy"] > 0.8


def test_missing_cells_empty_rows_and_missing_labels_are_handled_by_name(table):
    values, labels = table()
    values[3, 2], values[5] = np.nan, np.nan
    samples = Samples.from_matrix(values, label=labels)
    samples.attributes["label"][7] = None
    result = run(samples, "auto")
    told = " ".join(finding.message for finding in result.findings)
    assert "no label: 1 sample (8)" in told
    assert "no reading on array: 1 sample (6)" in told
    assert len(result.rows("predictions")) == 34


def test_auto_bears_extreme_rows_and_a_channel_that_sticks(table):
    values, labels = table(sizes=(20, 20, 20), apart=1.2)
    clean = run(Samples.from_matrix(values, label=labels), "auto").metrics["accuracy"]
    values[[4, 33]] *= 1e6
    values[::3, 0] = 65_535
    assert run(Samples.from_matrix(values, label=labels), "auto").metrics["accuracy"] > clean - 0.1


def test_a_small_class_gets_fewer_folds_and_a_finding(table):
    values, labels = table(sizes=(12, 12, 3))
    result = run(Samples.from_matrix(values, label=labels), "auto")
    assert set(result.tables["predictions"]["fold"]) == {0, 1, 2}
    assert "The class c has only 3" in result.findings[codes(result).index("fewer-folds")].message


@pytest.mark.parametrize("preset", ["auto", "five-stenches", "qda", "knn", "naive-bayes"])
def test_two_samples_a_class_are_enough_to_run(preset, table):
    values, labels = table(sizes=(2, 2))
    result = run(Samples.from_matrix(values, label=labels), preset)
    assert result.arrays["probabilities"].sum(axis=1) == pytest.approx(1)
    assert result.summary.startswith("No better than chance")


@pytest.mark.parametrize(
    ("sizes", "told"),
    [((9, 9, 1), "only one distinct sample for c"), ((9,), "label = a"), ((1,), "label = a")],
)
def test_a_study_with_nothing_to_test_is_refused_by_name(sizes, told, table):
    values, labels = table(sizes=sizes)
    with pytest.raises(InputError, match=told):
        run(Samples.from_matrix(values, label=labels))


def test_a_class_of_one_specimen_makes_a_fair_test_impossible(table):
    values, labels = table()
    bottles = [i // 4 for i in range(24)] + [9] * 12
    samples = replace(Samples.from_matrix(values, label=labels, bottle=bottles), group="bottle")
    with pytest.raises(InputError, match=r"fair test is impossible.*bottle for c"):
        run(samples)


def test_two_classes_get_a_one_axis_lda_plot(table):
    values, labels = table(sizes=(10, 10))
    result = run(Samples.from_matrix(values, label=labels))
    figure = next(figure for figure in blocks(result, Figure) if figure.name == "discriminant")
    assert result.arrays["discriminant"].shape == (20, 1)
    assert figure.plot["layout"]["yaxis"]["ticktext"] == ["a", "b"]


def test_labels_stay_as_typed_and_stay_text(table):
    names = ["01", "1", "NA", "<a href=//x>y</a>", "=1+1"]
    values, labels = table(sizes=[6] * 5, names=names)
    result = run(Samples.from_matrix(values, label=labels))
    assert set(result.tables["predictions"]["true"]) == set(names)
    for figure in blocks(result, Figure):
        assert b"<a href" not in orjson.dumps(figure.plot, option=orjson.OPT_SERIALIZE_NUMPY)
    assert "<a href=//x" not in render_document(build_report(result), "Title")


def test_an_undefined_metric_is_null_with_a_reason(table):
    values, labels = table()
    samples = Samples.from_matrix(values, label=labels, day=[2] * 4 + [1] * 32)
    result = run(samples, validation={"scheme": "holdout", "by": "day", "test": [2]})
    assert result.metrics["roc_auc"] is None
    assert "undefined-metric" in codes(result)
    assert "By class" in render_document(build_report(result), "Title")


@pytest.mark.parametrize(
    ("spec", "told"),
    [
        ({"recipe": "magic"}, "recipe: There is no preset magic"),
        ({"recipe": {"model": {"model": "svm", "C": [-1]}}}, "recipe.model.*C"),
        ({"validation": {"folds": 1}}, "validation.folds"),
        ({"validation": {"scheme": "forward"}}, "needs the attribute"),
        ({"target": "colour"}, "no attribute colour. The samples have: label"),
        ({"fold": 5}, "fold: There is no such setting"),
        ({"analysis": "guess"}, "Choose one of classification"),
        ({"corrections": ["blank"]}, "no blank"),
        ({"corrections": ["ambient"]}, "no ambient channel"),
        ({"permutations": 999, "validation": {"folds": 12, "repeats": 200}}, "limit"),
    ],
)
def test_a_bad_spec_is_refused_by_field(spec, told, samples):
    with pytest.raises(InputError, match=told):
        analyze(samples, spec)
