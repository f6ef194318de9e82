import pytest

from osmia.analyses import analyze
from osmia.analyses.comparison import compare
from osmia.data import Samples
from osmia.errors import InputError
from osmia.report.html import render_document


@pytest.fixture
def run(table):
    values, labels = table(sizes=(30, 30, 30), apart=1.0)
    samples = Samples.from_matrix(values, label=labels)
    return lambda **spec: analyze(samples, {"validation": {"repeats": 2}, "recipe": "lda"} | spec)


def test_a_much_better_recipe_on_the_same_folds_is_called_better(run):
    poor = run(recipe={"features": {"sensors": ["5"]}, "model": {"model": "lda"}})
    report = compare({"one sensor": poor, "<b>all</b>": run()})
    assert "<b>all</b> predicts label clearly better than one sensor" in report.answer
    assert "<b>all</b>" not in render_document(report, "Comparison")


def test_equal_recipes_could_differ_by_luck(run):
    assert "no run is clearly better" in compare({"a": run(), "b": run(recipe="pls-da")}).answer


def test_other_folds_get_no_paired_test_and_the_differing_setting_is_shown(run):
    report = compare({"a": run(), "b": run(seed=1)})
    assert "not tested on the same folds" in report.answer
    assert report.sections[-1].blocks[0].columns == {"Setting": ["seed"], "a": ["0"], "b": ["1"]}


def test_one_run_is_not_a_comparison(run):
    with pytest.raises(InputError, match="two"):
        compare({"a": run()})


def test_a_confounded_run_is_named_in_the_answer(run):
    flawed = run()
    flawed.details["tone"] = "serious"
    assert "serious doubt about b" in compare({"a": run(), "b": flawed}).answer
