import numpy as np
import pytest

from osmia.errors import InputError


def edited(text, line, change):
    lines = text.splitlines()
    lines[line - 1] = change(lines[line - 1])
    return "\n".join(lines)


@pytest.mark.parametrize("line", [17, 40])
def test_a_row_that_is_cut_off_is_named_and_the_rest_is_read(load, curve, line):
    got = load({"a/1.txt": edited(curve(), line, lambda row: row[:12]), "b/1.txt": curve(1)})
    assert got.problems == [f"a/1.txt, line {line}: The row is cut off, and was left out."]
    assert [len(values) for values in got.values] == [39, 40]


def test_a_row_with_a_cell_too_many_is_not_read_shifted(load):
    got = load("label,a,b\nx,1.5,2.5\nx,1,7,2.6\ny,1.1,2.7\ny,1.2,2.8\n")
    assert got.problems[0].startswith("table.csv, line 3: The row has more cells")
    assert got.values == [[1.5, 2.5], [1.1, 2.7], [1.2, 2.8]]


def test_an_empty_file_is_named_and_the_rest_is_read(load, curve):
    got = load({"a/1.txt": "", "a/2.txt": curve(), "b/1.txt": curve(1)})
    assert (got.keys, got.problems) == (["a/2", "b/1"], ["a/1.txt, line 1: The file is empty."])


@pytest.mark.parametrize("content", ["", "label,a,b\n"])
def test_nothing_but_an_empty_file_is_refused_by_name(load, content):
    with pytest.raises(InputError, match=r"table\.csv, line 1"):
        load(content)


@pytest.mark.parametrize("cell", ["4294967295", "ERR", "1e999"])
def test_what_is_no_reading_is_named_and_missing(load, curve, cell):
    got = load({"a/1.txt": edited(curve(), 5, lambda row: cell + row[8:]), "b/1.txt": curve(1)})
    [problem] = got.problems
    assert problem.startswith(f"a/1.txt, line 5: {cell} in channel 1")
    assert np.argwhere(np.isnan(got.values[0])).tolist() == [[4, 0]]


@pytest.mark.parametrize("start", [0, 20])
def test_a_stuck_channel_is_named_where_it_sticks(load, curve, start):
    rows = curve().splitlines()
    stuck = "\n".join(rows[:start] + ["51.12345" + row[8:] for row in rows[start:]])
    [problem] = load({"a/1.txt": stuck, "b/1.txt": curve(1)}).problems
    assert problem.startswith(f"a/1.txt, line {start + 1}: Channel 1 is stuck at 51.12345")


def test_text_between_the_rows_is_named_and_passed_over(load, curve):
    got = load(
        {"a/1.txt": edited(curve(), 9, lambda row: f"pump restarted\n{row}"), "b/1.txt": curve(1)}
    )
    assert got.problems == ["a/1.txt, line 9: The text “pump restarted” was passed over."]
    assert len(got.values[0]) == 40


def test_a_recording_that_lacks_a_channel_is_left_out_by_name(load, curve):
    files = {f"{label}/1.txt": "x\ty\tz\n" + curve(i) for i, label in enumerate("bc")}
    got = load(files | {"a/1.txt": "x\ty\n" + curve(2, channels=2)})
    assert got.keys == ["b/1", "c/1"]
    assert "a/1.txt, line 2: It lacks z" in got.problems[0]


def test_a_quote_that_never_closes_does_not_swallow_rows(load):
    got = load('label,a,b\n"5 inch,1.5,2.5\nx,1.6,2.6\n')
    assert got.attributes["label"] == ['"5 inch', "x"]


def test_times_that_run_backward_are_named_and_sorted(load):
    got = load("time,a,b\n0,1.5,2\n2,3.5,2\n1,2.5,2\n", kind="curve", time="time")
    assert "line 4: Time runs backward" in got.problems[0]
    assert got.values == [[[1.5, 2], [2.5, 2], [3.5, 2]]]


@pytest.mark.parametrize(
    "suffix", ["xlsx", "parquet", "npy", "npz", "mat", "lrn", "nos", "bmerawdata", "bmespecimen"]
)
def test_a_damaged_file_of_any_format_is_a_problem_and_no_crash(load, suffix):
    got = load({f"bad.{suffix}": b"PK\x03\x04 not what it seems", "good.csv": "label,a\nx,1.5\n"})
    assert got.values == [[1.5]]
    assert got.problems[0].startswith(f"bad.{suffix}")
