import numpy as np
import plotly.graph_objects as go
import pytest

from osmia.analyses import analyze, build_report
from osmia.data import Samples
from osmia.report import Figure
from osmia.result import Result

SPEC = {"analysis": "what-matters", "validation": {"repeats": 1, "folds": 3}}


def planted(amounts, strength=3):
    """Only the second of four sensors answers, and only from 20 s to 30 s."""
    values = np.random.default_rng(0).normal(size=(len(amounts), 51, 4))
    values[:, 0] = 0
    values[:, 21:30, 1] += strength * np.array(amounts)[:, None]
    return Samples.from_matrix(values, label=amounts)


def values_of(result, role):
    return {str(row["label"]): row["value"] for row in result.rows("trials") if row["role"] == role}


@pytest.fixture(scope="module")
def result():
    return Result.from_bytes(analyze(planted([0, 1, 2] * 15), SPEC).to_bytes())


def test_it_finds_the_sensor_that_matters(result):
    alone, without = values_of(result, "alone"), values_of(result, "without")
    assert alone.pop("2") > 0.9 > 0.6 > max(alone.values())
    assert without.pop("2") < 0.6 < 0.9 < min(without.values())


def test_it_finds_the_seconds_that_matter_and_the_shortest_sniff(result):
    telling = [window for window, value in values_of(result, "window").items() if value > 0.8]
    assert telling == ["[20.0, 25.0]", "[25.0, 30.0]"]
    assert result.metrics["shortest_s"] in (25, 30)


def test_its_report_draws_all_five_answers(result):
    blocks = [block for section in build_report(result).sections for block in section.blocks]
    figures = {block.name: go.Figure(block.plot) for block in blocks if isinstance(block, Figure)}
    assert set(figures) == {"alone", "without", "window", "duration", "size"}
    assert list(figures["size"].data[1].x) == sorted(figures["size"].data[1].x)


def test_a_quantity_is_recognised_and_nothing_matters_in_noise():
    result = analyze(planted([0.5, 2, 10] * 10, strength=0), SPEC)
    assert "rmse" in result.metrics
    assert "nothing can be said to matter" in result.summary
