import csv
import io

import numpy as np
import pytest

from osmia.report.csv import table_csv


def read(columns):
    return list(csv.reader(io.StringIO(table_csv(columns).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "  =1", "\r=1"])
def test_text_that_a_spreadsheet_would_run_is_marked_as_text(text):
    assert read({text: [text]}) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["-5", "+1.5e-3", "01", "NA", 'a,"b"\nc', "绿茶 kΩ"])
def test_other_text_is_kept_as_typed(text):
    assert read({"label": [text]})[1] == [text]


def test_numbers_keep_every_digit_and_missing_ones_are_empty():
    rows = read({"x": np.array([-1 / 3, np.nan]), "n": [None, np.int64(7)]})
    assert rows[1:] == [[repr(-1 / 3), ""], ["", "7"]]
