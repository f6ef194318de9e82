import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from osmia.analyses import analyze, build_report
from osmia.data import Samples
from osmia.errors import InputError
from osmia.report import Figure
from osmia.report.html import render_body
from osmia.result import Result
from osmia.simulate import experiment

HEALTH = {"analysis": "health"}


def stored_report(samples):
    return build_report(Result.from_bytes(analyze(samples, HEALTH).to_bytes()))


def figures(report):
    blocks = [block for section in report.sections for block in section.blocks]
    return {block.title: block for block in blocks if isinstance(block, Figure)}


def test_a_confounded_study_opens_with_its_gravest_fault_and_shows_it():
    report = stored_report(experiment(days=3, confounded=True))
    assert report.tone == "serious"
    assert "cannot be told apart from the day" in report.answer
    drawn = figures(report)
    assert drawn["Class by day"].plot["data"][0]["z"].tolist() == (10 * np.eye(3)).tolist()
    assert drawn["Baseline against run order"].raw
    assert not drawn["Class by day"].raw


def test_a_clean_table_says_what_could_not_be_checked():
    values = np.random.default_rng(0).normal(size=(30, 4))
    assert "Choose a target" in stored_report(Samples.from_matrix(values)).answer
    assert "Without times" in stored_report(Samples.from_matrix(values, label="ab" * 15)).answer


def test_an_unknown_target_is_refused_by_name():
    with pytest.raises(InputError, match="no attribute colour"):
        analyze(experiment(), HEALTH | {"target": "colour"})


def test_threads_do_not_change_the_result():
    samples = experiment(days=3, confounded=True)
    one, two = (analyze(samples, HEALTH, threads=threads) for threads in (1, 2))
    assert (one.findings, one.details) == (two.findings, two.details)


def test_labels_stay_text_in_figures():
    values = np.random.default_rng(0).normal(size=(24, 20, 3))
    report = stored_report(Samples.from_matrix(values, label=["<b>x</b>", "y"] * 12))
    names = [trace["name"] for trace in figures(report)["Baseline against run order"].plot["data"]]
    assert "&lt;b&gt;x&lt;/b&gt;" in names


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=150)
@given(st.data())
def test_any_dataset_at_all_gets_a_report(data):
    shape = (data.draw(st.integers(1, 40)), *data.draw(array_shapes(max_dims=2, max_side=7)))
    readings = st.sampled_from([0.0, 1.0, np.nan, 4294967295.0]) | st.floats(-9, 9, width=16)
    values = data.draw(arrays(float, shape, elements=readings))
    if data.draw(st.booleans()):
        values += np.random.default_rng(0).normal(size=shape)
    samples = Samples.from_matrix(values)
    for name in data.draw(st.sets(st.sampled_from(["label", "bottle", "day"]))):
        texts = st.sampled_from(data.draw(st.sampled_from(["12", "abc", range(30)]))).map(str)
        column = st.lists(texts | st.none(), min_size=shape[0], max_size=shape[0])
        samples.attributes[name] = data.draw(column)
    assert "What was checked" in render_body(stored_report(samples))
