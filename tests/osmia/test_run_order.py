from collections import Counter
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pydantic import ValidationError

from osmia.health.timing import label_follows_time
from osmia.readers import read
from osmia.report.csv import table_csv
from osmia.run_order import RunOrder, run_order_sheet


def rows(**design):
    sheet = run_order_sheet(RunOrder(**design))
    return [dict(zip(sheet, row, strict=True)) for row in zip(*sheet.values(), strict=True)]


@given(*(st.integers(low, 6) for low in (2, 1, 1, 1, 0)))
def test_every_day_holds_every_class_equally_often(classes, specimens, replicates, days, blanks):
    assume(specimens * replicates >= days)
    names = list("abcdef"[:classes])
    sheet = rows(
        classes=names, specimens=specimens, replicates=replicates, days=days, blanks=blanks
    )
    cells = Counter((row["day"], row["label"]) for row in sheet)
    for day in range(1, days + 1):
        assert len({cells[day, name] for name in names}) == 1
        assert cells[day, "a"] >= specimens * replicates // days
        assert cells[day, "blank"] == blanks
    measured = [row for row in sheet if row["role"] == "sample"]
    total = classes * specimens * replicates
    assert len({(row["specimen"], row["replicate"]) for row in measured}) == len(measured) == total
    assert len({row["sample"] for row in sheet}) == len(sheet)
    visits = {(row["specimen"], row["day"]) for row in measured}
    assert len(visits) == classes * specimens * min(days, replicates)


def test_blanks_open_and_close_the_day():
    roles = [row["role"] for row in rows(classes=["a", "b"], days=1, blanks=3)]
    assert [i for i, role in enumerate(roles) if role == "blank"] == [0, 13, 26]


def test_the_seed_decides_the_order():
    assert rows(classes=["a", "b"], seed=1) == rows(classes=["a", "b"], seed=1)
    assert rows(classes=["a", "b"], seed=1) != rows(classes=["a", "b"], seed=2)


def test_a_study_measured_by_the_sheet_passes_the_time_check():
    sheet = run_order_sheet(RunOrder(classes=("a", "b", "c"), blanks=0))
    times = [
        datetime(2025, 1, day) + timedelta(minutes=position)
        for day, position in zip(sheet["day"], sheet["position"], strict=True)
    ]
    assert label_follows_time(times, sheet["label"], sheet["specimen"]) is None


@pytest.mark.parametrize(
    ("design", "complaint"),
    [
        ({"classes": ["Mint", "mint "]}, "Mint is named twice"),
        ({"classes": ["mint", "Blank"]}, "Blanks are added for you"),
        ({"classes": ["a", "b"], "specimens": 1, "days": 5}, "fewer days or more specimens"),
        ({"classes": ["a", "b"], "specimens": 1000, "replicates": 100}, "holds up to 100,000"),
    ],
)
def test_a_design_that_cannot_be_laid_out_is_refused(design, complaint):
    with pytest.raises(ValidationError, match=complaint):
        RunOrder(**design)


def test_the_sheet_labels_the_recordings_that_are_named_after_it(tmp_path):
    sheet = run_order_sheet(RunOrder(classes=("mint", "sage"), specimens=3))
    (tmp_path / "order.csv").write_bytes(table_csv(sheet))
    rng = np.random.default_rng(0)
    for name in sheet["sample"]:
        np.savetxt(tmp_path / f"{name}.csv", rng.normal(size=(40, 3)).cumsum(axis=0), delimiter=",")
    samples = read([tmp_path], {"kind": "curve"})
    assert samples.keys == sheet["sample"]
    assert samples.texts("label") == sheet["label"]
    assert samples.texts("specimen") == sheet["specimen"]
    assert samples.roles == sheet["role"]
