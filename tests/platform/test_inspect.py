import json

import pytest
from click.testing import CliRunner

from osmia_platform.cli import main


@pytest.fixture
def inspect(tmp_path):
    (tmp_path / "t.csv").write_text(
        "label,a,b,humidity\nx,1.5,2.5,40\nx,1.6,2.6,41\ny,1.7,2.7,42\ny,1"
    )
    return lambda *options: CliRunner().invoke(main, ["inspect", str(tmp_path), *options])


def test_json_has_the_counts_and_the_problems(inspect):
    shown = json.loads(inspect("--json").stdout)
    assert (shown["kind"], shown["samples"]) == ("vector", 3)
    assert (shown["channels"], shown["ambient"]) == (["a", "b"], ["humidity"])
    assert shown["attributes"] == {"label": {"x": 2, "y": 1}}
    assert [(problem["file"], problem["line"]) for problem in shown["problems"]] == [("t.csv", 5)]


def test_without_json_it_speaks_in_sentences(inspect):
    said = inspect("--layout", '{"rename": {"a": "TGS2600"}}').stdout
    assert "3 samples" in said
    assert "TGS2600" in said
    assert "t.csv, line 5: The row is cut off" in said


def test_a_wrong_layout_ends_with_one_message(inspect):
    result = inspect("--layout", '{"kind": "image"}', "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "Error: kind: Odor images cannot be read yet. Choose vector or curve.\n"
