import pytest

from osmia.readers import read

WINE = {"path": "{label}_Wines/{}_{bottle}_R{repeat}.txt", "rate_hz": 18.5, "ambient": [1, 2]}


def test_the_baseline_of_coffee_gives_its_class_away(findings, real_data):
    found = findings(read([real_data / "coffee"]))
    assert [code for code, one in found.items() if one.severity != "note"] == [
        "baseline-predicts-label"
    ]


@pytest.mark.parametrize("layout", [None, WINE])
def test_the_missing_values_of_wine_give_a_class_away(findings, real_data, layout):
    found = findings(read([real_data / "wine"], layout))
    assert (
        "lacks all of the readings of channels 1 and 2" in found["missing-predicts-label"].message
    )
    assert "stuck-channel" not in found


def test_the_odors_of_cyranose_cannot_be_told_from_its_days(findings, real_data):
    assert findings(read([real_data / "cyranose"]))["label-follows-time"].severity == "serious"


def test_the_extreme_rows_of_drift_are_outliers(findings, real_data):
    assert "batch2:" in findings(read([real_data / "drift"]))["outlier"].message
