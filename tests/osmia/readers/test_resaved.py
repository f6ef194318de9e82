"""A table saved as people save it reads like the clean one, or the doubt is named."""

from datetime import UTC, datetime

import pytest

from osmia.errors import InputError

CLEAN = """sample_id,label,Süß,S2,S3
A1,Café,1234.5,-0.25,17.125
A2,Café,987.25,0.5,18.5
A3,Thé,1100.75,-1.5,19.25
A4,Thé,1050.5,2.75,16.5
"""
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
RESAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "tabs with decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces with decimal commas": EUROPEAN.replace(";", "   "),
    "bars": CLEAN.replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "quoted decimal commas": '"' + EUROPEAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "thousands points": EUROPEAN.replace("1234,5", "1.234,5"),
    "thousands spaces": EUROPEAN.replace("1234,5", "1\u00a0234,5"),
    "minus signs": CLEAN.replace("-", "−"),
    "exponents": CLEAN.replace("1234.5", "1.2345E+03"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title rows": "Coffee study, round 2\nRate,10\n\n" + CLEAN,
    "padded title": "Coffee study,,,,\n,,,,\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "units row": CLEAN.replace("S3\n", "S3\n,,kOhm,mV,mV\n"),
    "two header rows": "Sample,,Nose,Nose,Nose\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "total row": CLEAN + "Total,,4373,1.5,71.375\n",
    "header again": CLEAN.replace("A3", CLEAN.partition("\n")[0] + "\nA3"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_resaved_table_reads_like_the_clean_one(load, way):
    got = load(RESAVED[way])
    assert (got.keys, got.channels) == (["A1", "A2", "A3", "A4"], ["Süß", "S2", "S3"])
    assert got.attributes == {"label": ["Café", "Café", "Thé", "Thé"]}
    assert got.values == load(CLEAN).values
    assert got.values[0] == [1234.5, -0.25, 17.125]


def test_another_character_set_can_be_named(load):
    got = load("label,a\n绿茶,1.5\n".encode("gbk"), encoding="gbk")
    assert got.attributes["label"] == ["绿茶"]


def test_other_numbers_settle_what_a_mark_means(load):
    assert load("a;b\n1.234;0,5\n2.345;1,25\n").values == [[1234, 0.5], [2345, 1.25]]
    assert load("a\tb\n1,234\t0.5\n2,345\t1.25\n").values == [[1234, 0.5], [2345, 1.25]]


@pytest.mark.parametrize("text", ["a\tb\n1,234\t2\n2,345\t3\n", "a;b\n1.234;2\n987;3\n"])
def test_a_mark_that_nothing_settles_is_asked_about(load, text):
    with pytest.raises(InputError, match=r"line 2: 1.234 can be 1\.234 or 1234") as error:
        load(text)
    assert error.value.field == "decimal"
    assert {load(text, decimal=mark).values[0][0] for mark in ".,"} == {1.234, 1234}


def test_the_usual_meaning_of_a_mark_is_assumed_aloud(load):
    got = load("a\tb\n1.234\t2.500\n")
    assert got.values == [[1.234, 2.5]]
    assert "1.234" in got.findings["decimal-assumed"]


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-14 15:04",
        "14/03/2024 15:04",
        "3/14/24 3:4 PM",
        "14.03.2024 15.04.00",
        "14 Mar 2024 15:04",
    ],
)
def test_times_are_read_however_they_are_written(load, written):
    assert load(f"when;a\n{written};1.5\n").times == [datetime(2024, 3, 14, 15, 4)]


@pytest.mark.parametrize("written", ["2024-03-14T16:04:00+01:00", "1710428640", "1710428640000"])
def test_times_with_a_zone_become_utc(load, written):
    assert load(f"time;a\n{written};1.5\n").times == [datetime(2024, 3, 14, 15, 4, tzinfo=UTC)]


def test_the_order_of_day_and_month_is_settled_or_asked_but_never_assumed(load):
    text = "date,a\n01/02/2024,1.5\n"
    assert load(text).times == [None]
    assert "01/02/2024" in load(text).findings["date-order-unknown"]
    assert load(text, day_first=False).times == [datetime(2024, 1, 2)]
    other = "date,a\n13/02/2024,2.5\n"
    assert load({"1.csv": text, "2.csv": other}).times[0] == datetime(2024, 2, 1)
