"""Files as other programs, instruments and people write them."""

import numpy as np
import pytest

VALUES = np.random.default_rng(0).normal(9, 1, (30, 3)).round(5).tolist()


def table(header, first, separator=","):
    rows = (separator.join(map(str, [first(i), *row])) for i, row in enumerate(VALUES))
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize("name", ['"{}"', '"wine {}"', "{}"])
def test_row_names_with_no_heading_do_not_shift_the_columns(load, name):
    got = load(table('"A","B","C"', name.format))
    assert (got.channels, got.values) == (["A", "B", "C"], VALUES)


def test_closing_statistics_are_no_samples(load):
    footer = "".join(f"{word},1,2,3\n" for word in ("Mean", "Std. dev.", "RSD %", "Min", "Max"))
    got = load(table("sample,A,B,C", "s{}".format) + footer)
    assert got.values == VALUES
    assert "line 32" in got.problems[0]


def test_a_last_sample_called_max_is_kept(load):
    assert "Max" in load(table("sample,A,B,C", "s{}".format) + "Max,1,2,3\n").keys


def test_a_footer_in_the_empty_margin_does_not_renumber_the_channels(load):
    got = load(table("", lambda i: "", "\t") + "Total\t1\t2\t3\n")
    assert (got.channels, got.values) == (["1", "2", "3"], VALUES)


def test_day_numbers_of_a_spreadsheet_are_dates(load):
    got = load(table("date,A,B,C", lambda i: 45365 + i))
    assert got.attributes["date"][:2] == ["2024-03-14", "2024-03-15"]


@pytest.mark.parametrize(
    ("stamp", "layout", "step_s"),
    [
        (lambda i: f"{45365.5 + i / 86400:.9f}", {}, 1),
        (lambda i: 45365 + i / 4, {}, 0.25),
        (lambda i: f"00:{i:02}", {}, 1),
        (lambda i: f"00:{i:02}", {"time_unit": "min"}, 60),
        (lambda i: f"14:{i:02}", {}, 60),
        (lambda i: f"{(59 + i // 12) % 60:02}:{5 * i % 60:02}.5", {}, 5),
        (lambda i: "2024-03-14", {}, 1),
    ],
)
def test_a_recording_keeps_its_pace_however_time_is_written(load, stamp, layout, step_s):
    [record] = load(table("Time,A,B,C", stamp), kind="curve", **layout).records
    np.testing.assert_allclose(record.measurement.seconds, step_s * np.arange(30))


@pytest.mark.parametrize(
    ("header", "first", "said"),
    [
        ("pH,S1,S2,S3", lambda i: round(7 + np.sin(i), 4), "not named like the sensors"),
        ("NH3,A,B,C", lambda i: "<0.01" if i % 2 else i + 0.5, "<0.01"),
        ("label,A,B,C", lambda i: "" if i % 10 else "abc"[i // 10], "merged"),
    ],
)
def test_a_doubtful_column_is_named(load, header, first, said):
    assert said in load(table(header, first)).findings["column-role"]


def test_an_empty_cell_is_named_with_its_line(load):
    got = load(table("S0,S1,S2,S3", lambda i: "" if i == 4 else round(np.sin(i), 4)))
    assert "S0 in table.csv, line 6" in got.findings["empty-cells"]


def test_a_missing_concentration_is_no_value(load):
    got = load(table("ppm,A,B,C", lambda i: ("-200.0", "NaN", "1.5")[i % 3]), missing=[-200])
    assert [record.attributes.get("ppm") for record in got.records[:3]] == [None, None, "1.5"]


def test_numbers_with_all_their_digits_come_back_exactly(load):
    values = (np.random.default_rng(0).normal(size=(9, 3)) * [1e-30, 1, 1e30]).tolist()
    assert load("\n".join(",".join(map(repr, row)) for row in values)).values == values


def test_a_run_order_sheet_marks_the_blanks(load, curve):
    files = {f"run-00{i}.csv": curve(i) for i in (1, 2, 3)}
    files["order.csv"] = "sample,Role\nrun-001,Blank\nrun-002,sample\nrun-003,reference\n"
    assert [record.role for record in load(files).records] == ["blank", "sample", "reference"]


@pytest.mark.parametrize("path", ["{label}{repeat}.txt", "{label}{repeat}"])
def test_a_pattern_needs_neither_a_sign_between_fields_nor_the_extension(load, curve, path):
    got = load({"mint12.txt": curve(1), "tea3.txt": curve(2)}, path=path)
    assert got.attributes == {"label": ["mint", "tea"], "repeat": ["12", "3"]}


def test_a_serial_monitor_log_without_names_keeps_its_first_channel(load):
    lines = (f"12:00:{i:02}.250 -> {a} {b} {c}\n" for i, (a, b, c) in enumerate(VALUES))
    got = load("12:00:00.000 -> Warming up\n" + "".join(lines), kind="curve")
    assert got.values == [VALUES]


def test_channels_may_be_named_by_their_part_numbers(load):
    got = load(table("odor,2600,2602,2610", lambda i: "ab"[i % 2]))
    assert (got.channels, got.values) == (["2600", "2602", "2610"], VALUES)


@pytest.mark.parametrize(
    ("header", "channels"),
    [
        ("Time (s)   Sensor 1   Sensor 2   Sensor 3", ["Sensor 1", "Sensor 2", "Sensor 3"]),
        ("Time (s) A (V) B (V) C (V)", ["A (V)", "B (V)", "C (V)"]),
        ("Time (s), then the sensor readings (3 channels)", ["2", "3", "4"]),
    ],
)
def test_names_may_hold_blanks_where_blanks_part_the_columns(load, header, channels):
    got = load(table(header, lambda i: i / 2, "  "), kind="curve")
    assert (got.channels, got.values) == (channels, [VALUES])


def test_a_timer_that_jitters_is_no_sensor(load):
    rows = (f"{i + i % 3 / 3:.2f},{a},{b},{c}\n" for i, (a, b, c) in enumerate(VALUES * 3))
    assert load("".join(rows), kind="curve").channels == ["2", "3", "4"]


def test_a_log_that_stops_within_its_last_number_loses_that_row(load):
    rows = "".join(f"{a},{b},{c + 50:.2f}\n" for a, b, c in VALUES)
    got = load(rows + "9.1,9.2,5")
    assert len(got.values) == 30
    assert "line 31: The row is cut off" in got.problems[0]


@pytest.mark.parametrize("code", ["ERR", -999])
def test_a_sensor_that_is_often_missing_is_still_a_sensor(load, code):
    got = load(table("D,A,B,C", lambda i: code if i % 2 else round(np.sin(i), 4)), missing=[code])
    assert got.channels == ["D", "A", "B", "C"]


@pytest.mark.parametrize("header", ["x,y,z,w", "max_1,rise_time_1,steady_state_1,area_1"])
def test_features_that_only_sound_like_descriptions_are_sensors(load, header):
    assert load(table(header, lambda i: round(np.sin(i), 4))).channels == header.split(",")


def test_settings_below_a_table_do_not_make_it_a_serial_log(load):
    got = load(table("id,A,B,C", str) + "rate=2\ngain=3\nheater=4\nflow=5\n")
    assert got.values == VALUES


def test_a_level_loses_the_zeros_that_a_program_padded_it_with(load):
    got = load(table("ppm,A,B,C", lambda i: ("50.000000", "2.500000", "1.10")[i % 3]))
    assert got.attributes["ppm"][:3] == ["50", "2.5", "1.10"]
