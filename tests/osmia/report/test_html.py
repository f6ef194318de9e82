import base64
import json
import re

import numpy as np
import pytest

from osmia.findings import Finding
from osmia.report import Fact, Facts, Figure, Findings, Report, Section, Table, Text
from osmia.report.excerpt import MOST_ROWS, excerpt
from osmia.report.html import render_body, render_document
from osmia.report.lookup import find_block, samples_at, without_raw

MARKUP = "</script><b>x</b>"


def report_of(*blocks, **more):
    return Report("The answer.", "good", [Section("Title", blocks)], **more)


def figure(name="map", trace=None, **more):
    return Figure(name, name, {"data": [trace or {}], "layout": {}}, **more)


def test_text_stays_text_in_every_block():
    blocks = [
        Text(MARKUP),
        Text(MARKUP, copyable=True),
        Facts([Fact(MARKUP, MARKUP, MARKUP)]),
        Facts([Fact(MARKUP, MARKUP, MARKUP)], listed=True),
        Findings([Finding("code", MARKUP, "serious", MARKUP)]),
        Figure("map", MARKUP, {"data": [{"name": MARKUP}], "layout": {}}, MARKUP),
        Table("scores", MARKUP, {MARKUP: [MARKUP]}, caption=MARKUP),
    ]
    body = render_body(Report(MARKUP, "good", [Section(MARKUP, blocks)]))
    assert "<b>" not in body
    assert body.count("</script>") == 1


def test_a_figure_may_hold_any_numpy_array():
    trace = {"x": np.arange(6.0)[::2], "y": np.array([1, np.nan, 3]), "text": np.array(["a", "b"])}
    embedded = re.search('json">(.*)</script>', render_body(report_of(figure(trace=trace))))
    assert json.loads(embedded[1])["data"] == [
        {"x": [0, 2, 4], "y": [1, None, 3], "text": ["a", "b"]}
    ]


def test_a_long_table_is_cut_and_says_so_but_its_download_is_whole():
    body = render_body(report_of(Table("long", "Long", {"n": range(1_500)})))
    assert body.count("<td") == MOST_ROWS
    assert f"The first {MOST_ROWS} of 1,500 rows" in body
    download = base64.b64decode(re.search('base64,([^"]+)', body)[1])
    assert len(download.splitlines()) == 1_501


def test_cells_follow_their_format_and_missing_ones_show_a_dash():
    columns = {"a": [0.9876, None], "b": [123456.7, np.nan], "c": ["01", True]}
    shown = excerpt(Table("t", "T", columns, {"a": ".1%"}))
    assert shown.rows == [("98.8%", "123,457", "01"), ("–", "–", "yes")]
    assert shown.numeric == [True, True, False]


def test_narrow_figures_stand_in_twos_and_one_left_over_is_wide():
    body = render_body(report_of(figure("a"), figure("b"), figure("c"), figure("d", wide=True)))
    assert re.findall(r'half" id="figure-(\w)', body) == ["a", "b"]


def test_simulated_data_is_called_simulated():
    assert "Simulated" in render_body(report_of(simulated=True))
    assert "Simulated" not in render_body(report_of())


def test_a_report_without_raw_blocks_loses_them_and_their_empty_section():
    report = without_raw(report_of(figure(raw=True), Table("t", "T", {"a": [1]}, raw=True)))
    assert "Title" not in render_body(report)
    with pytest.raises(LookupError):
        find_block(report, Table, "t")


def test_the_document_refers_to_nothing_outside_itself():
    document = render_document(report_of(figure(), Table("t", "T", {"a": [1]})), MARKUP)
    markup = re.sub("<script>.*?</script>", "", document, flags=re.S)
    assert not re.search('(src|href)="(?!data:|#)', markup)
    assert "<b>" not in markup


def test_a_point_gives_its_key_and_a_cell_its_keys():
    points = figure(trace={"customdata": ["S1", "S2"]}, opens_samples=True)
    cells = figure(trace={"customdata": [[["S1"], []], [["S2", "S3"], []]]}, opens_samples=True)
    assert samples_at(points, 0, [1]) == ["S2"]
    assert samples_at(cells, 0, [1, 0]) == ["S2", "S3"]
    assert samples_at(cells, 0, [0, 1]) == []
    for wrong in ([2, 0], [0]):
        with pytest.raises(LookupError):
            samples_at(cells, 0, wrong)
