from dataclasses import replace

import numpy as np
import pytest

from osmia.data import Block, Samples
from osmia.simulate import experiment


@pytest.mark.parametrize("reading", [5.0, 0.0, np.nan])
@pytest.mark.parametrize("kind", ["curve", "vector"])
def test_a_dead_sensor_is_named(findings, curves, reading, kind):
    values = curves[0] if kind == "curve" else curves[0][:, 40]
    values[..., 2] = reading
    assert "moves channel 3:" in findings(Samples.from_matrix(values))["constant-channel"].message


def test_a_tiny_response_on_a_huge_level_is_not_constant(findings, curves):
    assert findings(Samples.from_matrix(1e7 + curves[0] / 100)) == {}


def test_a_sensor_stuck_in_one_recording_is_named(findings, curves):
    values, labels = curves
    values[6, :, 2] = values[6, 0, 2]
    assert (
        "channel 3 in 7."
        in findings(Samples.from_matrix(values, label=labels))["stuck-channel"].message
    )


def test_a_coarse_sensor_that_sometimes_does_not_move_is_not_stuck(findings, curves):
    values, _ = curves
    values[..., 2] = 500 + np.round(values[..., 2] / values[:, :1, 2])
    values[6, :, 2] = 501
    assert "stuck-channel" not in findings(Samples.from_matrix(values))


def test_identical_sensors_are_named(findings, curves):
    values, _ = curves
    values[..., 5] = values[..., 1]
    assert "2 = 6" in findings(Samples.from_matrix(values))["duplicate-channels"].message


def test_clipped_peaks_are_found_without_a_declared_range(findings, curves):
    values, _ = curves
    values[..., 0] = values[..., 0].clip(max=np.sort(values[..., 0].max(axis=1))[-8])
    assert "in 8 samples" in findings(Samples.from_matrix(values))["saturated-channel"].message


def test_one_reading_past_the_declared_range_is_enough(findings, curves):
    samples = Samples.from_matrix(curves[0])
    block = samples.blocks["array"]
    first, *rest = block.array.channels
    limited = first.model_copy(update={"high": curves[0][..., 0].max() - 1e-6})
    array = block.array.model_copy(update={"channels": (limited, *rest)})
    found = findings(replace(samples, blocks={"array": Block(array, block.measurements)}))
    assert "in 1 sample." in found["saturated-channel"].message


def test_curves_that_were_scaled_to_their_start_are_not_saturated(findings, curves):
    values = np.maximum.accumulate(curves[0], axis=1)
    assert findings(Samples.from_matrix(values / values[:, :1], label=curves[1])) == {}


def test_a_copy_under_another_label_is_serious(findings, curves):
    values, labels = curves
    values[1] = values[0]
    finding = findings(Samples.from_matrix(values, label=labels))["duplicate-samples"]
    assert finding.severity == "serious"
    assert "2 = 1" in finding.message


def test_coarse_rows_that_agree_by_coincidence_are_not_copies(findings):
    scores = np.random.default_rng(0).integers(1, 5, (200, 3))
    assert findings(Samples.from_matrix(scores)) == {}


@pytest.mark.parametrize("fault", [lambda v: v * 0 + 4294967295, lambda v: v / 1000])
def test_a_wild_reading_makes_an_outlier_and_nothing_else(findings, curves, fault):
    values, labels = curves
    values[9, 30, 4] = fault(values[9, 30, 4])
    found = findings(Samples.from_matrix(values, label=labels))
    assert list(found) == ["outlier"]
    assert found["outlier"].message.endswith("others: 10.")


def test_many_wild_rows_do_not_hide_each_other(findings):
    values = np.random.default_rng(0).normal(size=(1000, 8))
    values[:40] *= np.geomspace(2, 1e4, 40)[:, None] / np.linalg.norm(values[:40], axis=1)[:, None]
    assert "others: 40, 39" in findings(Samples.from_matrix(values))["outlier"].message


def test_swapped_labels_are_named_and_are_not_outliers(findings, curves):
    values, labels = curves
    labels[[0, 1]] = labels[[1, 0]]
    found = findings(Samples.from_matrix(values, label=labels))
    assert list(found) == ["probable-mislabel"]
    assert f"1 (labelled {labels[0]}, looks like {labels[1]})" in found["probable-mislabel"].message


def test_unequal_classes_are_noted(findings):
    values = np.random.default_rng(0).normal(size=(66, 4))
    found = findings(Samples.from_matrix(values, label=["a"] * 60 + ["b"] * 6))
    assert "a has 60 samples, b 6" in found["class-imbalance"].message


def test_one_specimen_a_class_is_serious(findings):
    found = findings(experiment(specimens=1, replicates=10))
    assert found["few-specimens"].severity == "serious"


def test_spellings_of_one_class_are_pointed_out(findings):
    values = np.random.default_rng(0).normal(size=(40, 4))
    found = findings(Samples.from_matrix(values, label=["Mint", "mint ", "01", "1"] * 10))
    assert found["label-variants"].message.endswith(": “Mint” / “mint ”.")
