"""Data that holds no answer must not get one."""

from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from osmia.analyses import analyze
from osmia.analyses.supervised.controls import shuffled
from osmia.data import Samples
from osmia.recipes.presets import CLASSIFICATION_PRESETS
from osmia.recipes.selectors import Selection
from osmia.simulate import experiment

QUICK = {"repeats": 1, "folds": 3}
# Three of scikit-learn's own are slow, and the selectors have this test among theirs.
PRESETS = [
    name
    for name, preset in CLASSIFICATION_PRESETS.items()
    if name not in ("boosted-trees", "logistic", "knn")
    and not any(isinstance(step, Selection) for recipe in preset.recipes for step in recipe.steps)
]


def noise(seed, replicates):
    """45 specimens in three meaningless classes, with more features than a fold has samples."""
    random = np.random.default_rng(seed)
    specimens = np.arange(45).repeat(replicates)
    values = random.normal(size=(45, 40))[specimens] + 0.05 * random.normal(
        size=(len(specimens), 40)
    )
    return Samples.from_matrix(values, label=(specimens % 3).tolist(), jar=specimens.tolist())


@pytest.mark.parametrize("replicates", [1, 2])
def test_noise_scores_at_chance_through_every_kind_of_recipe(replicates):
    spec = {"recipe": "five-stenches", "compare": PRESETS[:1] + PRESETS[2:], "validation": QUICK}
    runs = [analyze(noise(seed, replicates), spec).tables["scores"] for seed in range(16)]
    means = dict(zip(runs[0]["name"], np.mean([run["fair"] for run in runs], axis=0), strict=True))
    assert means == pytest.approx(dict.fromkeys(means, 1 / 3), abs=0.05)


def test_splitting_replicates_on_request_inflates_the_score_and_the_sentence_says_so():
    spec = {"recipe": "random-forest", "validation": QUICK | {"ignore_groups": True}}
    result = analyze(noise(0, 5), spec)
    assert result.metrics["accuracy"] > 0.9
    assert "replicates were split" in result.summary


def test_copies_of_a_measurement_stay_in_one_fold():
    values = np.random.default_rng(0).normal(size=(30, 8)).repeat(3, axis=0)
    samples = Samples.from_matrix(values, label=(np.arange(90) // 3 % 3).tolist())
    result = analyze(samples, {"recipe": "random-forest", "validation": QUICK})
    assert result.metrics["accuracy"] < 0.6
    assert "duplicate-samples" in [finding.code for finding in result.findings]


def test_auto_on_shuffled_labels_is_at_chance_and_says_so():
    study = experiment(specimens=15)
    labels = np.random.default_rng(0).permutation(study.texts("label")).tolist()
    result = analyze(replace(study, attributes={"label": labels}), {"validation": QUICK})
    assert result.metrics["balanced_accuracy"] < 0.5
    assert result.summary.startswith("No better than chance")


def test_the_lda_plot_of_noise_shows_no_clusters():
    result = analyze(noise(0, 1), {"recipe": "lda", "validation": QUICK})
    scores, codes = result.arrays["discriminant"], np.array(result.tables["samples"]["class"])
    centres = np.array([scores[codes == code].mean(axis=0) for code in range(3)])
    assert centres[codes].var(axis=0).sum() < 0.25 * scores.var(axis=0).sum()


def test_a_sound_study_gets_a_plain_answer_with_controls_at_chance():
    result = analyze(experiment(days=3, specimens=12), {"validation": QUICK})
    assert result.details["tone"] == "good"
    assert result.metrics["accuracy"] > 0.9
    assert max(result.metrics[f"clean_air{raw}_accuracy"] for raw in ("", "_raw")) < 0.55


def test_one_class_a_day_cannot_be_told_apart_from_the_day():
    study = experiment(days=3, confounded=True, separation=0, drift=0.2)
    result = analyze(
        replace(study, attributes={"label": study.texts("label")}), {"validation": QUICK}
    )
    assert result.metrics["accuracy_with_level"] > 0.8
    assert result.details["tone"] in ("warning", "serious")
    assert {"baseline-predicts-label", "label-follows-time"} <= {f.code for f in result.findings}


def test_missing_readings_that_follow_the_label_are_reported():
    values = np.random.default_rng(0).normal(size=(60, 6))
    values[::3, :2] = np.nan
    result = analyze(Samples.from_matrix(values, label=[0, 1, 2] * 20), {"validation": QUICK})
    assert "missing-predicts-label" in [finding.code for finding in result.findings]
    assert result.details["tone"] == "warning"


def test_the_permutation_test_tells_signal_from_noise(samples):
    spec = {"recipe": "lda", "permutations": 19, "validation": QUICK}
    assert analyze(samples, spec).metrics["permutation_p"] == 0.05
    assert analyze(noise(0, 2), spec).metrics["permutation_p"] > 0.05


def test_shuffling_moves_specimens_whole_and_keeps_mixed_groups_mixed():
    y, groups = np.array([0, 0, 1, 1, 2, 2, 0, 1, 2]), np.array([0, 0, 1, 1, 2, 2, 3, 3, 3])
    draws = [shuffled(y, groups, np.random.default_rng(seed)) for seed in range(20)]
    assert all((d[0:6:2] == d[1:6:2]).all() and sorted(d[6:]) == [0, 1, 2] for d in draws)
    assert len({tuple(d) for d in draws}) > 10


def finding_codes(result):
    return {finding.code for finding in result.findings}


def test_replicates_are_recognised_by_their_file_names():
    samples = noise(0, 4)
    jars = samples.attributes.pop("jar")
    named = replace(samples, keys=[f"Jar{jar}_R0{i % 4}" for i, jar in enumerate(jars)])
    result = analyze(named, {"recipe": "random-forest", "validation": QUICK})
    assert result.metrics["accuracy"] < 0.55
    assert "group-assumed" in finding_codes(result)


def test_one_wrong_label_does_not_hide_the_specimens():
    samples = noise(0, 4)
    samples.attributes["code"], samples.attributes["label"][0] = samples.attributes.pop("jar"), "1"
    assert analyze(samples, {"recipe": "lda", "validation": QUICK}).details["group"] == "code"


def test_samples_that_lack_their_group_put_doubt_in_the_sentence():
    samples = noise(0, 4)
    samples.attributes["jar"][20:] = [None] * 160
    result = analyze(samples, {"recipe": "random-forest", "validation": QUICK})
    assert "Take care: some samples have no jar" in result.summary


def test_two_unrelated_random_walks_do_not_predict_each_other():
    walks = np.random.default_rng(0).normal(size=(300, 9)).cumsum(axis=0)
    samples = Samples.from_matrix(walks[:, 1:], concentration=walks[:, 0].tolist())
    times = [datetime(2024, 1, 1) + timedelta(minutes=i) for i in range(300)]
    result = analyze(
        replace(samples, times=times), {"analysis": "quantification", "validation": QUICK}
    )
    assert result.details["group"] == "stretch of time"
    assert result.details["tone"] != "good"


def test_a_day_attribute_that_follows_the_label_is_in_the_sentence(table):
    values, labels = table()
    samples = Samples.from_matrix(values, label=labels, day=[f"D{label}" for label in labels])
    result = analyze(samples, {"recipe": "lda", "validation": QUICK})
    assert result.summary.startswith("Odor cannot be told apart from the day")


def test_a_bridged_gap_that_follows_the_label_is_reported():
    curves = np.sin(np.arange(60) / 10)[:, None] + np.random.default_rng(0).normal(
        0, 0.01, (40, 60, 3)
    )
    curves[::2, 15:50, 0] = np.nan
    result = analyze(Samples.from_matrix(curves, label=[0, 1] * 20), {"validation": QUICK})
    assert "missing-predicts-label" in finding_codes(result)
    assert result.details["tone"] == "warning"


def test_holding_out_one_specimen_proves_nothing():
    holdout = {"scheme": "holdout", "by": "jar", "test": [0]}
    result = analyze(noise(0, 4), {"recipe": "lda", "validation": holdout})
    assert result.summary.startswith("No better than chance")
    assert "one-group-tested" in finding_codes(result)
