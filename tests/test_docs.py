"""The manual's examples run, and its links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

from osmia.analyses import parse_spec

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_examples_of_analyses_work(capsys):
    examples = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/analyses.md").read_text(), re.S)
    )
    assert parse_spec(json.loads(examples["json"])).recipe.model.C == (1, 10, 100)
    exec(examples["python"], {})
    assert "names the right label" in capsys.readouterr().out
