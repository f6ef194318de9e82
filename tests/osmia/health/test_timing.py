from datetime import datetime, timedelta

import numpy as np

from osmia.health.timing import label_follows_time
from osmia.simulate import experiment


def check(samples, grouped=True):
    groups = samples.texts(samples.group) if grouped and samples.group else None
    return label_follows_time(samples.times, samples.texts("label"), groups)


def on_days(days):
    return [datetime(2025, 1, 1) + timedelta(days=int(day)) for day in days]


def test_a_class_a_day_is_serious():
    finding = check(experiment(kind="vector", days=3, confounded=True))
    assert (finding.code, finding.severity) == ("label-follows-time", "serious")
    assert "one day only: odor 1, odor 2 and odor 3. No two classes share" in finding.message


def test_one_specimen_a_class_on_its_own_day_is_serious_too():
    samples = experiment(kind="vector", specimens=1, replicates=8, days=3, confounded=True)
    assert check(samples).severity == "serious"


def test_classes_in_turn_over_many_days_are_serious():
    assert label_follows_time(on_days(range(30)), np.repeat([0, 1, 2], 10)).severity == "serious"


def test_classes_in_turn_within_one_day_are_a_warning():
    assert check(experiment(kind="vector", confounded=True)).severity == "warning"


def test_a_lopsided_share_of_days_is_a_warning():
    days = [0] * 45 + [1] * 15 + [0] * 15 + [1] * 45
    assert label_follows_time(on_days(days), ["a"] * 60 + ["b"] * 60).severity == "warning"


def test_a_randomised_study_passes():
    assert check(experiment(kind="vector", days=5)) is None


def test_replicates_in_a_row_raise_no_alarm_once_they_are_grouped():
    samples = experiment(kind="vector", replicates=6, days=15)
    assert check(samples) is None
    assert check(samples, grouped=False) is not None


def test_a_sorted_table_with_one_date_or_none_says_nothing_of_order():
    labels = ["a"] * 20 + ["b"] * 20
    assert label_follows_time(on_days([0] * 40), labels) is None
    assert label_follows_time([None] * 40, labels) is None
