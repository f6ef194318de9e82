"""Every public data set reads with the counts and values that its makers give."""

import csv
import json
import shutil
from collections import Counter
from datetime import datetime

import numpy as np
import pytest

from osmia.readers import find_sources, preview, read

WINE = {"path": "{label}_Wines/{}_{bottle}_R{repeat}.txt", "rate_hz": 18.5, "ambient": [1, 2]}
ETHANOL = {
    "path": "Ea-{level}_R{repeat}.txt",
    "rate_hz": 18.5,
    "ambient": [1, 2],
    "map": {"level": {"C1": 1, "C2": 2.5, "C3": 5, "C4": 10, "C5": 15, "C6": 20}},
}
CODES = {"pj": "beer", "hc": "blacktea", "mj": "greentea", "bj": "liquor"}
CODES |= {"wlc": "olongtea", "pr": "puertea", "ptj": "wine"}
DRINKS = {"path": "{}{date:digits}/{label:letters}{}", "transpose": True, "map": {"label": CODES}}


def only(samples):
    [block] = samples.blocks.values()
    return block


def problems(samples):
    return [finding.message for finding in samples.findings if finding.code == "file-problem"]


@pytest.mark.parametrize(
    ("name", "count", "sensors", "attribute", "classes"),
    [
        ("coffee", 58, [8], "label", 3),
        ("cyranose", 85, [32], "label", 5),
        ("drift", 6697, [128], "label", 6),
        ("magnolia", 60, [12, 10, 8], "origin", 2),
        ("bme688", 1718, [10], "label", 3),
        ("smell-inspector", 10, [64], "label", 3),
    ],
)
def test_a_set_needs_no_layout_as_a_folder_a_zip_or_inside_a_parent(
    real_data, tmp_path, name, count, sensors, attribute, classes
):
    shutil.copytree(real_data / name, tmp_path / "parent" / name)
    (tmp_path / "parent" / "README.md").write_text("About the data")
    zipped = shutil.make_archive(tmp_path / "upload", "zip", tmp_path / "parent")
    plain = read(real_data / name)
    assert len(plain) == count
    assert [len(block.array.sensors) for block in plain.blocks.values()] == sensors
    assert len(set(plain.attributes[attribute])) == classes
    assert name == "bme688" or not problems(plain)
    for other in map(read, (zipped, tmp_path / "parent")):
        assert (other.keys, other.attributes) == (plain.keys, plain.attributes)


def test_coffee_is_read_without_its_leading_tab(real_data):
    samples = read(real_data / "coffee")
    expected = np.loadtxt(real_data / "coffee" / f"{samples.keys[-1]}.txt")
    np.testing.assert_array_equal(only(samples).measurements[-1].values, expected)
    assert expected.shape == (300, 8)


def test_wine_has_22_bottles_and_keeps_its_missing_ambient_readings(real_data):
    samples = read(real_data / "wine", WINE)
    block = only(samples)
    assert Counter(samples.attributes["label"]) == {"AQ": 43, "HQ": 51, "LQ": 91}
    assert len(set(samples.attributes["bottle"])) == 22
    assert (block.array.ambient, block.array.rate_hz, problems(samples)) == ([0, 1], 18.5, [])
    for label, measurement in zip(samples.attributes["label"], block.measurements, strict=True):
        assert measurement.values.shape == (3330, 8)
        assert np.isnan(measurement.values[:, :2]).all() == (label == "HQ")
    for row in range(0, 185, 23):
        expected = np.loadtxt(real_data / "wine" / f"{samples.keys[row]}.txt")
        np.testing.assert_array_equal(block.measurements[row].values, expected)


def test_ethanol_codes_become_concentrations(real_data):
    samples = read(real_data / "ethanol", ETHANOL)
    assert (len(samples), only(samples).array.kind, problems(samples)) == (65, "curve", [])
    assert set(samples.numbers("level")) == {1, 2.5, 5, 10, 15, 20}


def test_cyranose_gives_its_time_and_its_reference_air(real_data):
    samples = read(real_data / "cyranose")
    assert samples.times[0] == datetime(2026, 6, 16, 15, 8)
    for key, measurement in zip(samples.keys, only(samples).measurements, strict=True):
        raw = np.loadtxt(real_data / "cyranose" / f"{key}.csv", delimiter=",", skiprows=3)
        np.testing.assert_array_equal(measurement.values[:, 1:], raw[:, 8:])
        assert measurement.baseline_s == pytest.approx(raw[raw[:, 7] == 3][0, 0] - raw[0, 0])


def test_a_cyranose_scan_is_points_with_their_places(real_data):
    sensors = [f"pcnose_S{i}_kohm" for i in range(1, 33)]
    places = ["snout_desk_x_cm", "snout_desk_y_cm", "snout_position_valid"]
    layout = {"sensors": sensors, "attributes": places, "time": 1, "others": "ignore"}
    samples = read(real_data / "cyranose-scan", layout)
    with (real_data / "cyranose-scan" / "mint-and-lavender.csv").open() as file:
        first = next(csv.DictReader(file))
    assert sorted(Counter(samples.attributes["file"]).values()) == [706, 737]
    assert only(samples).measurements[0].values.tolist() == [float(first[s]) for s in sensors]
    assert samples.attributes["snout_desk_x_cm"][0] == first["snout_desk_x_cm"]


def test_drinks_are_transposed_and_their_codes_renamed(real_data):
    samples = read(real_data / "drinks", DRINKS)
    assert set(samples.attributes["label"]) == set(CODES.values())
    assert Counter(samples.attributes["date"]) == {"20160518": 33, "20160728": 63, "20160806": 63}
    assert {m.values.shape for m in only(samples).measurements} == {(180, 32)}
    expected = np.loadtxt(real_data / "drinks" / f"{samples.keys[0]}.txt", skiprows=2).T
    np.testing.assert_array_equal(only(samples).measurements[0].values, expected)
    assert samples.times[0] == datetime(2016, 5, 19, 0, 33, 51)


def test_both_editions_of_drift_hold_the_same_rows(real_data):
    plain = read(real_data / "drift")
    with_ppm = read(real_data / "drift-ppm", {"rename": {"1": "gas", "2": "ppm"}})
    assert plain.keys == with_ppm.keys
    assert (len(set(with_ppm.attributes["gas"])), with_ppm.numbers("ppm")[0]) == (6, 10)
    assert len(set(plain.attributes["file"])) == 8
    first, second = ([m.values for m in only(s).measurements] for s in (plain, with_ppm))
    np.testing.assert_allclose(first, second)


def test_two_units_keeps_ids_and_concentrations_out_of_the_sensors(real_data):
    samples = read(real_data / "two-units", {"map": {"EN_set": {"MS 2.1": 1, "MS 2.2": 2}}})
    assert sorted(Counter(samples.attributes["file"]).values()) == [32, 84, 120]
    assert sorted(len(block.array.channels) for block in samples.blocks.values()) == [6, 18]
    assert Counter(samples.attributes["EN_set"]) == {"1": 58, "2": 58, None: 120}


def test_bme688_names_its_empty_and_aborted_files_and_groups_by_file(real_data):
    samples = read(real_data / "bme688")
    assert samples.group == "file"
    assert [text.split(": ")[1][:24] for text in problems(samples)] == [
        "The file is empty.",
        "The file has 48 readings",
        "1 reading had an error c",
    ]
    assert set(samples.attributes["tag"]) == {None, "Specimen avo41"}
    raw = json.loads((real_data / "bme688" / samples.attributes["file"][0]).read_text())
    scan = [row[7] for row in raw["rawDataBody"]["dataBlock"] if row[0] == 0][:10]
    assert only(samples).measurements[0].values[:10].tolist() == scan


def test_bme_specimens_carry_their_own_labels(real_data):
    samples = read(real_data / "bme-specimen")
    assert Counter(samples.attributes["label"]) == {"Ethanol 4.1": 51, "Ethyl Acetate": 156}


def test_air_quality_has_decimal_commas_dates_and_a_missing_code(real_data):
    samples = read(real_data / "air-quality", {"missing": [-200]})
    values = np.array([m.values for m in only(samples).measurements])
    assert values.shape == (9357, 13)
    [problem] = problems(samples)
    assert "line 1827: The row has no readings" in problem
    assert values[0, :4].tolist() == [2.6, 1360, 150, 11.9]
    assert np.nanmin(values) > -200
    assert (samples.times[0], samples.times[-1]) == (
        datetime(2004, 3, 10, 18),
        datetime(2005, 4, 4, 14),
    )


def test_fcps_points_get_their_classes(real_data):
    assert len(read(real_data / "fcps")) == 7214
    hepta = read(real_data.glob("fcps/Hepta.*"))
    assert (len(hepta), len(set(hepta.attributes["label"]))) == (212, 7)


def test_dravnieks_and_sigma_are_described_by_their_side_tables(real_data):
    odorants = read(real_data / "dravnieks", {"skip": ["*.xlsx"]})
    assert (len(odorants), len(only(odorants).array.sensors)) == (160, 146)
    assert odorants.attributes["Name"][0] == "Abhexone"
    grid = read(real_data / "dravnieks" / "DravnieksGrid.xlsx", {"sheets": ["App"]})
    assert (len(grid), len(only(grid).array.sensors)) == (160, 146)

    side = {"file": "stimuli.csv", "matches": "Stimulus"}
    catalogue = read(real_data / "sigma", {"skip": ["molecules.csv"], "side_tables": [side]})
    assert len(catalogue) == 941
    assert {v for m in only(catalogue).measurements for v in m.values} == {0, 1}


def test_the_preview_of_coffee_offers_its_clean_air_without_using_it(real_data):
    shown = preview(find_sources([real_data / "coffee"]))
    assert 20 < shown.baseline_guess_s <= 33
    assert shown.layout.baseline_s is None
