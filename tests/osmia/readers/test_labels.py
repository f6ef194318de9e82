import pytest

from osmia.errors import InputError
from osmia.readers import Skipped


def labelled(*labels):
    return "label,a,b\n" + "".join(f'"{label}",{i}.25,{i**2}.5\n' for i, label in enumerate(labels))


def test_spellings_of_a_label_are_brought_together_with_a_note(load):
    got = load(labelled("Mint", "mint ", "MINT", "Rose"))
    assert got.attributes["label"] == ["Mint", "Mint", "Mint", "Rose"]
    assert "“MINT” as “Mint”" in got.findings["spellings-merged"]
    assert load(labelled("Aa", "AA"), merge_spellings=False).attributes["label"] == ["Aa", "AA"]


@pytest.mark.parametrize(
    "labels", [["01", "1", "NA"], ["=1+1", "<b>x</b>", "null"], ["1.10", "1.1", "1e3"]]
)
def test_labels_stay_as_typed(load, labels):
    assert load(labelled(*labels)).attributes["label"] == labels


def test_a_side_table_describes_files_without_being_told(load, curve):
    files = {f"run{i}.txt": curve(i) for i in range(3)}
    got = load(files | {"list.csv": "file;odor;ppm\nrun0.txt;mint;1,5\nRUN1;rose;2\n"})
    assert got.attributes == {"odor": ["mint", "rose", None], "ppm": ["1.5", "2", None]}
    assert "run2" in got.findings["side-table-gaps"]


def test_a_side_table_explains_codes(load):
    files = {"data.csv": labelled("C1", "C2"), "codes.csv": "code,percent\nC1,1\nC2,2.5\n"}
    got = load(files, side_tables=[{"file": "codes.csv", "column": "code", "matches": "label"}])
    assert got.attributes["percent"] == ["1", "2.5"]


def test_a_second_instrument_joins_by_key_and_what_does_not_match_is_listed(load):
    got = load(
        {
            "nose.csv": "id,origin,a\nS1,north,1.5\nS2,south,2.5\nS3,south,3.5\n",
            "tongue.csv": "sour,id,origin\n20.5,S2,west\n10.5,S1,north\n",
        }
    )
    assert got.keys == ["S1", "S2", "S3"]
    assert {(r.key, r.array.name): r.measurement.values[0] for r in got.records}[
        "S2", "tongue"
    ] == 20.5
    assert got.findings["unmatched-keys"] == "tongue lacks 1 key: S3."
    assert got.problems[0].startswith("tongue.csv, line 2: S2 has origin = west")


def test_keys_that_start_again_in_each_file_stay_apart(load):
    got = load({"mon.csv": "id,a\n1,1.5\n2,2.5\n", "tue.csv": "id,a\n1,3.5\n2,4.5\n"})
    assert got.keys == ["mon:1", "mon:2", "tue:1", "tue:2"]


def test_a_key_used_twice_is_refused_by_line(load):
    with pytest.raises(InputError, match="line 3: the key x is used twice"):
        load(labelled("x", "x"), key="label")


def test_keys_do_not_change_when_more_files_come_or_a_folder_comes_alone(load, curve):
    mint = {"study/mint/1.txt": curve(0), "study/mint/2.txt": curve(1)}
    alone, together = load(mint), load(mint | {"study/rose/1.txt": curve(2)})
    assert alone.keys == together.keys[:2] == ["mint/1", "mint/2"]
    assert alone.attributes["label"] == ["mint", "mint"]


def test_the_same_file_twice_is_read_once(load, curve):
    got = load({"a/1.txt": curve(), "a/1 copy.txt": curve(), "b/1.txt": curve(1)})
    assert got.keys == ["a/1", "b/1"]
    assert got.reading.skipped == [Skipped("a/1 copy.txt", "It is the same file as a/1.txt.")]


def test_the_same_bytes_under_two_labels_are_both_read_and_named(load, curve):
    got = load({"a/1.txt": curve(), "b/1.txt": curve()})
    assert got.keys == ["a/1", "b/1"]
    assert got.problems[0].startswith("b/1.txt: It is the same file as a/1.txt, but labelled")


def test_an_attribute_named_role_marks_blanks_and_references(load):
    got = load("role,a\nBlank,1.5\nreference,2.5\nsample,3.5\n")
    assert [record.role for record in got.records] == ["blank", "reference", "sample"]
