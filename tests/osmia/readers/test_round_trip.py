"""Random tables come back exactly, whichever way they are laid out."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from osmia.readers.grid import Grid

NUMBERS = st.floats(-1e8, 1e8).map(lambda number: number + 0.0) | st.integers(-9999, 9999).map(
    lambda n: n / 100
)
LABELS = st.sampled_from(["mint", "Thé vert", "01", "1", "NA", 'say "a;b,c"', "=1+1", "绿茶"])


@st.composite
def studies(draw):
    """Values `[sample][time][channel]`, labels, and a function that writes rows as text."""
    shape = draw(st.tuples(st.integers(2, 4), st.integers(3, 6), st.integers(2, 4)))
    values = draw(arrays(float, shape, elements=NUMBERS))
    values[:, 0, 0] = np.arange(len(values)) + 0.5  # no two files alike, and a decimal mark in each
    separator, decimal = draw(st.sampled_from([",.", ";,", ";.", "\t.", "\t,", "|.", ",,"]))
    style = {"delimiter": separator, "lineterminator": draw(st.sampled_from(["\n", "\r\n", "\r"]))}
    lead = draw(st.sampled_from([[], [["A study"], []]]))

    def write(rows):
        text = io.StringIO()
        spelled = [
            [repr(c).replace(".", decimal) if isinstance(c, float) else c for c in row]
            for row in rows
        ]
        csv.writer(text, **style).writerows(lead + spelled)
        return text.getvalue()

    return values.tolist(), draw(st.lists(LABELS, min_size=shape[0], max_size=shape[0])), write


def names(values):
    return [f"S{i + 1}" for i in range(len(values[0][0]))]


def in_folders(values, labels, write):
    files = {f"top/{labels[i]}/{i}.csv": write([names(values), *v]) for i, v in enumerate(values)}
    return files, {"kind": "curve"}


def in_file_names(values, labels, write):
    files = {f"{i}_{labels[i]}.txt": write(v) for i, v in enumerate(values)}
    return files, {
        "kind": "curve",
        "path": "{}_{label}.txt",
        "sensors": list(range(1, len(names(values)) + 1)),
    }


def transposed(values, labels, write):
    turned = [
        [[name, *channel] for name, *channel in zip(names(values), *v, strict=True)] for v in values
    ]
    return {f"{labels[i]}/{i}.csv": write(v) for i, v in enumerate(turned)}, {
        "transpose": True,
        "kind": "curve",
    }


def with_side_table(values, labels, write):
    files = {f"run{i}.csv": write([names(values), *v]) for i, v in enumerate(values)}
    side = write([["file", "label"], *zip(files, labels, strict=True)])
    return files | {"list.csv": side}, {"kind": "curve", "side_tables": [{"file": "list.csv"}]}


def _log(values, labels, extra):
    header = ["label", "extra", *names(values)]
    return header, [
        [[labels[i], extra(i, t), *row] for t, row in enumerate(v)] for i, v in enumerate(values)
    ]


def _one_log(values, labels, write, extra):
    header, cycles = _log(values, labels, extra)
    return {"log.csv": write([header, *(row for cycle in cycles for row in cycle)])}


def between_markers(values, labels, write):
    header, cycles = _log(values, labels, lambda i, t: t)
    rows = [row for i, cycle in enumerate(cycles) for row in [[f"-- cycle {i}"], *cycle]]
    return {"log.csv": write([header, *rows])}, {
        "cut": "marker",
        "marker": "cycle",
        "time": "extra",
    }


def in_cycles(values, labels, write):
    files = _one_log(values, labels, write, lambda i, t: "odor" if t else "air")
    return files, {"cut": "cycle", "phase": "extra", "baseline_phase": "air"}


def at_flag_changes(values, labels, write):
    return _one_log(values, labels, write, lambda i, t: i % 2), {"cut": "change", "phase": "extra"}


def in_windows(values, labels, write):
    layout = {"cut": "window", "window_s": len(values[0]) / 2, "rate_hz": 2, "ignore": ["extra"]}
    return _one_log(values, labels, write, lambda i, t: 0), layout


def by_key(values, labels, write):
    return _one_log(values, labels, write, lambda i, t: f"k{i}"), {"kind": "curve", "key": "extra"}


LAYOUTS = [
    in_folders,
    in_file_names,
    transposed,
    with_side_table,
    between_markers,
    in_cycles,
    at_flag_changes,
    in_windows,
    by_key,
]


@pytest.mark.parametrize("lay_out", LAYOUTS)
@given(studies())
def test_curves_come_back(load, lay_out, study):
    values, labels, _ = study
    files, layout = lay_out(*study)
    got = load(files, **layout)
    found = sorted(zip(got.values, (r.attributes["label"] for r in got.records), strict=True))
    assert found == list(zip(values, labels, strict=True))
    assert got.reading.group == ("file" if "cut" in layout else None)
    assert load(files, **got.reading.layout.to_json()).values == got.values


@pytest.mark.parametrize("transpose", [False, True])
@given(studies())
def test_rows_come_back(load, transpose, study):
    values, labels, write = study
    rows = [
        ["label", *names(values)],
        *([label, *v[0]] for label, v in zip(labels, values, strict=True)),
    ]
    got = load(write(zip(*rows, strict=True) if transpose else rows), transpose=transpose)
    assert (got.values, got.attributes) == ([v[0] for v in values], {"label": labels})


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1),
    st.sampled_from(["r", ".4f", ".6e", ".15g"]),
)
def test_numbers_are_read_to_the_last_bit(numbers, style):
    texts = [repr(number) if style == "r" else format(number, style) for number in numbers]
    grid = Grid.of_text(",".join(texts).encode(), "numbers.csv", ",")
    assert grid.cells.values[0].tolist() == [float(text) for text in texts]
