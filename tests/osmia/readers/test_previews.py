import pytest

from osmia.readers import Layout, name_parts, path_pattern, preview, previews
from osmia.readers.patterns import PathPattern


def test_a_preview_shows_what_would_be_stored(sources, curve):
    files = {
        f"top/{label}/B{i // 2}_R{i}.txt": curve(i + 9 * len(label))
        for label in ("lime", "lemon")
        for i in range(4)
    }
    layout = Layout(path="{bottle}_R{}", map={"label": {"lime": "green"}})
    shown = preview(sources(files | {"top/lime/B9_R9.txt": ""}), layout)
    assert (shown.kind, shown.samples, shown.complete, shown.error) == ("curve", 8, True, None)
    assert shown.attributes["label"] == {"green": 4, "lemon": 4}
    assert shown.codes["label"] == {"lemon": 4, "lime": 4}
    assert shown.suggested_group == "bottle"
    assert [part.text for part in shown.name_parts if part.name == "bottle"] == ["B", "0"]
    assert (len(shown.curves), len(shown.curves[0].values), len(shown.rows[0])) == (8, 3, 3)
    assert shown.model_dump(mode="json")["problems"][0]["file"] == "lime/B9_R9.txt"


def test_a_preview_offers_markers_and_phases(sources):
    cycle = "air,1.5,2.25\nair,1.6,2.35\nodor,2.5,3.25\n"
    shown = preview(sources({"log.csv": f"valve,a,b\n{cycle}Cycle 2\n{cycle}Cycle 3\n{cycle}"}))
    assert [(marker.text, marker.count) for marker in shown.markers] == [("Cycle", 2)]
    assert "valve" in shown.phases


def test_a_preview_gives_the_question_instead_of_raising(sources):
    shown = preview(sources({"t.csv": "a\tb\n1,234\t2\n"}))
    assert shown.error_field == "decimal"


def test_a_preview_of_a_huge_upload_reads_a_part_and_says_so(sources, curve, monkeypatch):
    monkeypatch.setattr(previews, "_FILES", 10)
    shown = preview(sources({f"{i % 2}/{i}.txt": curve(i) for i in range(40)}))
    assert (shown.files, shown.samples, shown.complete) == (40, 10, False)
    assert shown.attributes["label"] == {"0": 5, "1": 5}


@pytest.mark.parametrize(
    ("example", "clicks", "other", "fields"),
    [
        (
            "AQ_Wines/AQ_Wine01-B01_R01.txt",
            {0: "label", 6: "bottle", 7: "bottle", 9: "bottle", 10: "bottle", 13: "repeat"},
            "LQ_Wines/LQ_Wine10-B03_R07.txt",
            {"label": "LQ", "bottle": "Wine10-B03", "repeat": "07"},
        ),
        ("day1/pj1.txt", {3: "label"}, "day2/beer_100_50_4.txt", {"label": "beer"}),
        ("day2/beer_100_50_4.txt", {3: "label"}, "day1/pj1.txt", {"label": "pj"}),
        ("Cola_1.csv", {0: "label"}, "Still_Water_12.csv", {"label": "Still_Water"}),
        ("Ea-C1_R01.txt", {2: "level", 3: "level"}, "Ea-C6_R11.txt", {"level": "C6"}),
        ("{x}_2.5ppm.csv", {4: "ppm"}, "{y}_10ppm.csv", {"ppm": "10"}),
    ],
)
def test_clicked_parts_of_a_name_become_a_pattern_that_fits_the_others(
    example, clicks, other, fields
):
    pattern = path_pattern(example, clicks, [example, other])
    assert PathPattern(pattern).match(other) == fields
    assert {
        p.index: p.name for p in name_parts(example, [pattern]) if p.name and p.nameable
    } == clicks


def test_a_pattern_of_many_fields_fails_without_backtracking():
    assert PathPattern("{}a" * 40 + "b").match("a" * 200) is None
