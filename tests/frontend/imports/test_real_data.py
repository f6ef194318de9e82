"""Every public data set goes in through the page, by its controls alone."""

import csv
import json
from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect

from osmia.readers import read
from tests.fixtures.import_page import ImportPage

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def own_team(new_team):
    """One for all sets, so that each also meets the arrays and layouts of the others."""
    return new_team()


@pytest.fixture
def begin(page, real_data):
    return lambda folder: ImportPage(page).choose(real_data / folder)


@pytest.fixture
def stored(own_team, tmp_path):
    """Presses Import, and gives what the dataset then holds."""

    def store(importing):
        dataset = importing.store()
        (tmp_path / "out.zip").write_bytes(own_team.api.get(f"datasets/{dataset}/archive/").content)
        return read(tmp_path / "out.zip")

    return store


def counts(samples, name):
    return Counter(samples.texts(name))


def only(samples):
    [block] = samples.blocks.values()
    return block


def values(samples, key):
    return only(samples).measurements[samples.keys.index(key)].values


def rows(path, **options):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, **options))


def test_coffee_needs_one_click(begin, stored, real_data):
    samples = stored(begin("coffee"))
    assert (len(samples), len(counts(samples, "label"))) == (58, 3)
    written = np.loadtxt(real_data / "coffee/AQ_Coffee/AQ_01.txt")
    assert written.shape == (300, 8)
    np.testing.assert_array_equal(values(samples, "AQ_Coffee/AQ_01"), written)


def test_wine_gets_its_bottles_rate_and_room_readings(begin, stored, real_data):
    importing = begin("wine")
    importing.press("Mark them as replicates")
    importing.role("1", "Room reading")
    importing.role("2", "Room reading")
    importing.fill("Readings a second", 18.5)
    samples = stored(importing)
    assert (len(samples), len(counts(samples, "label"))) == (185, 3)
    assert (samples.group, len(counts(samples, "specimen"))) == ("specimen", 22)
    assert (only(samples).array.ambient, only(samples).array.rate_hz) == ([0, 1], 18.5)
    key = next(key for key in samples.keys if key.startswith("HQ"))
    np.testing.assert_array_equal(values(samples, key), np.loadtxt(real_data / f"wine/{key}.txt"))


def test_ethanol_has_its_codes_turned_into_numbers(begin, stored):
    importing = begin("ethanol")
    importing.name_parts([1, 2], "percent")
    importing.recode("percent", {"C1": 1, "C2": 2.5, "C3": 5, "C4": 10, "C5": 15, "C6": 20})
    samples = stored(importing)
    assert (len(samples), set(samples.numbers("percent"))) == (65, {1, 2.5, 5, 10, 15, 20})
    assert samples.numbers("percent")[samples.keys.index("Ea-C2_R01")] == 2.5


def test_cyranose_needs_one_click(begin, stored):
    samples = stored(begin("cyranose"))
    assert (len(samples), len(counts(samples, "label"))) == (85, 5)
    assert len(only(samples).array.sensors) == 32
    assert all(curve.baseline_s > 0 for curve in only(samples).measurements)


def test_cyranose_scan_keeps_its_sensors_and_positions(begin, stored, real_data):
    importing = begin("cyranose-scan")
    importing.roles("pcnose_elapsed_s", "snout_desk_z_cm", "Leave out")
    importing.roles("pcnose_S1_kohm", "pcnose_S32_kohm", "Sensor")
    importing.roles("snout_position_valid", "snout_desk_y_cm", "Attribute")
    samples = stored(importing)
    assert counts(samples, "file") == {"mint-and-lavender.csv": 737, "mint-strip.csv": 706}
    written = rows(real_data / "cyranose-scan/mint-and-lavender.csv")
    first = [float(written[0][f"pcnose_S{n}_kohm"]) for n in range(1, 33)]
    assert values(samples, samples.keys[0]).tolist() == first
    positions = [float(row["snout_desk_x_cm"] or "nan") for row in written]
    np.testing.assert_array_equal(samples.numbers("snout_desk_x_cm")[:737], positions)


def test_drinks_gets_one_set_of_labels_from_two_ways_of_naming(begin, stored, real_data):
    importing = begin("drinks")
    importing.name_parts([2], "label")
    importing.name_parts([1], "day")
    teas = {"hc": "blacktea", "mj": "greentea", "wlc": "olongtea", "pr": "puertea"}
    importing.recode("label", {"pj": "beer", "bj": "liquor", "ptj": "wine", **teas})
    samples = stored(importing)
    assert set(counts(samples, "label")) == {"beer", "liquor", "wine", *teas.values()}
    assert counts(samples, "day") == {"20160518": 33, "20160728": 63, "20160806": 63}
    written = np.loadtxt(real_data / f"drinks/{samples.keys[0]}.txt", skiprows=2)
    assert written.shape == (32, 180)
    np.testing.assert_array_equal(values(samples, samples.keys[0]), written.T)


def test_drift_needs_one_click(begin, stored, real_data):
    samples = stored(begin("drift"))
    lines = {path.name: path.read_text().splitlines() for path in (real_data / "drift").iterdir()}
    assert counts(samples, "file") == {name: len(text) for name, text in lines.items()}
    assert (len(lines), len(counts(samples, "label"))) == (8, 6)
    first = [float(pair.split(":")[1]) for pair in lines["batch1.dat"][0].split()[1:]]
    assert values(samples, "batch1:1").tolist() == first


def test_drift_ppm_gets_names_for_its_first_two_columns(begin, stored, real_data):
    importing = begin("drift-ppm")
    importing.fill("Name of column 1", "gas")
    importing.fill("Name of column 2", "ppm")
    importing.roles("gas", "ppm", "Attribute")
    samples = stored(importing)
    assert (len(samples), len(counts(samples, "gas"))) == (6_697, 6)
    written = np.loadtxt(real_data / "drift-ppm/batch1.dat", delimiter=",", usecols=range(1, 130))
    np.testing.assert_array_equal(samples.numbers("ppm")[: len(written)], written[:, 0])
    np.testing.assert_array_equal(values(samples, "batch1:1"), written[0, 1:])


def test_magnolia_joins_three_instruments_in_one_click(begin, stored):
    samples = stored(begin("magnolia"))
    assert (len(samples), len(counts(samples, "origin"))) == (60, 2)
    assert sorted(len(block.array.sensors) for block in samples.blocks.values()) == [8, 10, 12]
    assert all(None not in block.measurements for block in samples.blocks.values())


def test_two_units_gets_one_spelling_for_each_unit(begin, stored):
    importing = begin("two-units")
    importing.recode("EN_set", {"1": "MS 2.1", "2": "MS 2.2"})
    samples = stored(importing)
    assert sorted(counts(samples, "file").values()) == [32, 84, 120]
    assert counts(samples, "EN_set") == {"MS 2.1": 58, "MS 2.2": 58, None: 120}


def test_bme688_needs_one_click_and_names_its_empty_file(begin, stored, page):
    samples = stored(begin("bme688"))
    assert (len(counts(samples, "label")), samples.group) == (3, "file")
    assert len(only(samples).array.sensors) == 10
    assert 0.95 * 17_474 < 10 * len(samples) <= 17_474
    expect(page.locator("#problems")).to_contain_text("empty")


def test_bme_specimen_needs_one_click(begin, stored, real_data):
    samples = stored(begin("bme-specimen"))
    assert sorted(counts(samples, "label").values()) == pytest.approx([53.4, 157.6], abs=3)
    text = (real_data / "bme-specimen/ethanol_4_1_4.bmespecimen").read_text()
    written = {cell for row in json.loads(text)["data"]["specimenDataPoints"] for cell in row}
    assert set(values(samples, samples.keys[0])[only(samples).array.sensors]) <= written


def test_smell_inspector_needs_one_click(begin, stored):
    samples = stored(begin("smell-inspector"))
    assert (len(samples), len(only(samples).array.sensors)) == (10, 64)
    assert (counts(samples, "label")["CocaCola"], counts(samples, "label")["RedBull"]) == (4, 3)


def test_air_quality_gets_its_code_for_missing(begin, stored):
    importing = begin("air-quality")
    importing.unfold("How the files are written")
    importing.fill("Codes that mean missing", -200)
    samples = stored(importing)
    assert (len(samples), samples.times[0].isoformat()) == (9_357, "2004-03-10T18:00:00")
    table = np.array([row.values for row in only(samples).measurements])
    assert (table[0, 0], table[0, -1]) == (2.6, 0.7578)
    assert np.isnan(table).any()
    assert not (table == -200).any()


def test_fcps_takes_its_classes_from_the_companion_files(begin, stored):
    samples = stored(begin("fcps"))
    pairs = set(zip(samples.texts("file"), samples.texts("label"), strict=True))
    classes = Counter(file for file, _ in pairs)
    assert (len(classes), classes["Hepta.lrn"], classes["GolfBall.lrn"]) == (6, 7, 1)
    assert counts(samples, "file")["Atom.lrn"] == 800


def test_dravnieks_is_described_by_its_side_table(begin, stored):
    importing = begin("dravnieks")
    importing.leave_out("DravnieksGrid.xlsx")
    samples = stored(importing)
    assert (len(samples), len(only(samples).array.sensors)) == (160, 146)
    assert samples.texts("CAS")[samples.keys.index("Abhexone_high")] == "698-10-2"


def test_sigma_has_its_true_and_false_read_as_descriptors(begin, stored, real_data):
    written = rows(real_data / "sigma/behavior.csv")
    descriptors = list(written[0])[2:]
    importing = begin("sigma")
    importing.leave_out("molecules.csv")
    importing.leave_out("stimuli.csv")
    samples = stored(importing)
    assert (len(samples), only(samples).array.names) == (941, descriptors)
    first = [float(written[0][name] == "True") for name in descriptors]
    assert values(samples, "behavior:1").tolist() == first
