from dataclasses import replace

import numpy as np

from osmia.data import Block, Measurement, Samples
from osmia.simulate import dilution_series, experiment


def with_measurements(samples, change):
    ((name, block),) = samples.blocks.items()
    changed = [change(row, one) for row, one in enumerate(block.measurements)]
    return replace(samples, blocks={name: Block(block.array, changed)})


def test_a_class_with_its_own_baseline_is_reported(findings, curves):
    values, labels = curves
    values[labels == "odor 1"] *= 1.1
    found = findings(Samples.from_matrix(values, label=labels))
    assert list(found) == ["baseline-predicts-label"]
    assert "where chance is 33%" in found["baseline-predicts-label"].message


def test_recordings_without_clean_air_have_no_baseline_to_blame(findings):
    samples = experiment(days=3, drift=0.1, confounded=True)
    assert "baseline-predicts-label" in findings(samples)
    unmarked = with_measurements(samples, lambda _, one: replace(one, baseline_s=0))
    assert "baseline-predicts-label" not in findings(unmarked)


def test_replicates_that_share_a_baseline_raise_no_alarm(findings):
    samples = experiment(specimens=5, replicates=8, days=15, drift=0.1)
    assert findings(samples) == {}
    assert findings(replace(samples, group=None)) == {}
    anonymous = replace(samples, group=None, attributes={"label": samples.texts("label")})
    assert "baseline-predicts-label" in findings(anonymous)


def test_a_day_attribute_stands_in_for_times_and_is_not_taken_for_a_specimen(findings):
    samples = experiment(kind="vector", days=6, confounded=True)
    found = findings(replace(samples, times=[None] * len(samples)))
    assert found["label-follows-time"].severity == "serious"


def test_a_quantity_that_rises_with_time_is_reported(findings):
    samples = experiment(kind="vector", specimens=20, days=4)
    rising = replace(samples, attributes={"ppm": [str(i / 2) for i in range(len(samples))]})
    assert "label-follows-time" in findings(rising, target="ppm")


def test_a_room_that_follows_the_target_is_reported(findings):
    samples = dilution_series()
    damp = np.outer(samples.numbers("concentration"), [0] * 7 + [0.5])
    samples = with_measurements(samples, lambda row, one: Measurement(one.values + damp[row], 2))
    assert list(findings(samples, target="concentration")) == ["ambient-predicts-label"]


def test_gaps_in_one_class_are_serious(findings, curves):
    values, labels = curves
    values[labels == "odor 2", :, 3] = np.nan
    found = findings(Samples.from_matrix(values, label=labels))
    assert list(found) == ["missing-predicts-label", "missing-values"]
    assert found["missing-predicts-label"].severity == "serious"
    assert "odor 2 lacks all of the readings of channel 4, the other classes none" in (
        found["missing-predicts-label"].message
    )


def test_gaps_at_random_are_only_noted(findings, curves):
    values, labels = curves
    values[np.random.default_rng(0).random(values.shape) < 0.01] = np.nan
    found = findings(Samples.from_matrix(values, label=labels))
    assert [(code, one.severity) for code, one in found.items()] == [("missing-values", "note")]


def test_an_array_that_one_class_skipped_is_named(findings):
    nose = experiment()
    (tongue,) = experiment(kind="vector").blocks.values()
    pairs = zip(tongue.measurements, nose.texts("label"), strict=True)
    partial = Block(tongue.array, [None if label == "odor 1" else one for one, label in pairs])
    found = findings(replace(nose, blocks=nose.blocks | {"Tongue": partial}))
    assert found["missing-predicts-label"].message.startswith("Tongue: ")


def test_a_class_that_was_recorded_for_longer_is_reported(findings):
    samples = experiment()
    labels = samples.texts("label")
    cut = with_measurements(
        samples,
        lambda row, one: one if labels[row] == "odor 1" else Measurement(one.values[:45], 1),
    )
    assert "length-predicts-label" in findings(cut)


def test_a_recording_that_was_cut_off_is_named(findings):
    cut = with_measurements(
        experiment(), lambda row, one: Measurement(one.values[:30], 1) if row == 4 else one
    )
    assert "the usual 59 s: run-005" in findings(cut)["odd-length"].message
