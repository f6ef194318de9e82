import numpy as np
import pytest

from osmia.errors import InputError

ROWS = 30


def table(header=True, **extra):
    rng = np.random.default_rng(0)
    columns = extra | {name: rng.normal(9, 1, ROWS).round(5) for name in ("alpha", "beta", "gamma")}
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("id", range(ROWS)),
        ("SampleID", range(500, 500 - 7 * ROWS, -7)),
        ("Unnamed: 0", range(ROWS)),
        ("zz", range(1, ROWS + 1)),
        ("zz", [0, 1, 2] * 10),
        ("zz", [0.5, 2.5, 10.0] * 10),
        ("zz", [f"{i * 7 % 31:03}" for i in range(ROWS)]),
        ("zz", [1_700_000_000 + i**2 for i in range(ROWS)]),
        ("Conc (ppm)", np.geomspace(1, 90, ROWS).round(2)),
        ("time_s", np.geomspace(1, 90, ROWS).round(2)),
        ("class", [1, 2] * 15),
    ],
)
def test_a_column_of_numbers_that_is_no_sensor_is_set_aside_aloud(load, name, values):
    got = load(table(**{name: values}))
    assert got.channels == ["alpha", "beta", "gamma"]
    assert name in got.findings["column-role"]


def test_a_class_number_is_found_without_a_header(load):
    assert load(table(header=False, label=[1, 2, 3] * 10)).channels == ["2", "3", "4"]


@pytest.mark.parametrize("name", ["NO2", "MQ3_ppm", "S1_T1", "zz"])
def test_a_sensor_is_not_mistaken_for_a_description(load, name):
    assert name in load(table(**{name: np.sin(np.arange(ROWS)).round(5)})).channels


def test_a_constant_column_stays_a_sensor_for_the_health_check_to_name(load):
    assert "zz" in load(table(zz=[5.5] * ROWS)).channels


def test_the_layout_outranks_a_guess_and_ends_the_doubt(load):
    got = load(table(zz=[0, 1, 2] * 10), sensors=["zz"], ambient=[2], ignore="GAMMA")
    assert (got.channels, got.records[0].array.ambient) == (["zz", "alpha", "beta"], [1])
    assert not got.findings


def test_a_target_is_kept_out_of_the_sensors(load):
    got = load(table(), keep=["beta"])
    assert (got.channels, list(got.attributes)) == (["alpha", "gamma"], ["beta"])


def test_a_timer_and_a_flag_in_a_log_without_names_are_no_sensors(load, curve):
    def log(seed):
        rows = enumerate(curve(seed).splitlines())
        return "\n".join(f"{i / 4}\t{row}\t{int(i >= 10)}" for i, row in rows)

    got = load({"a/1.txt": log(0), "b/1.txt": log(1)}, baseline_phase=0)
    assert got.channels == ["2", "3", "4"]
    assert got.records[0].measurement.baseline_s == 2.5


def test_columns_are_matched_by_name_in_any_order_and_case(load):
    got = load({"1.csv": "label,a,b\nx,1.5,2.5\n", "2.csv": "B,Label,A\n4.5,y,3.5\n"})
    assert got.values == [[1.5, 2.5], [3.5, 4.5]]
    assert got.attributes == {"file": ["1.csv", "2.csv"], "label": ["x", "y"]}


def test_channels_may_be_named_by_number(load):
    assert load("label,400,410\nx,1.5,2.5\ny,1.6,2.6\n").channels == ["400", "410"]
    assert load("0,1,2\n1.5,2.5,3.5\n1.6,2.6,3.6\n").channels == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ({"ambient": ["delta"]}, "no column delta"),
        ({"ignore": [9]}, "no column 9"),
        ({"map": {"lable": {"a": "b"}}}, "no attribute lable"),
        ({"kind": "image"}, "images cannot be read"),
        ({"rate": 3}, "rate: There is no such setting"),
        ({"rate_hz": 0}, "rate_hz"),
        ({"path": "{label"}, "braces"),
        ({"path": "{label}_x.csv"}, "does not fit"),
        ({"cut": "window"}, "window_s"),
        ({"cut": "cycle"}, "holds the phase"),
        ({"sensors": [1], "ignore": [1]}, "both"),
    ],
)
def test_a_layout_that_cannot_be_followed_says_why(load, layout, said):
    with pytest.raises(InputError, match=said):
        load(table(), **layout)
