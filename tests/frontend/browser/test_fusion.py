"""Three instruments' tables, fused and thinned out in the browser."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.import_page import ImportPage

pytestmark = pytest.mark.browser


def run(page, analysis):
    page.get_by_text(analysis, exact=True).click()
    expect(page.get_by_label("Tell apart")).to_have_value("origin")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".answer")).to_be_visible(timeout=300_000)


def drawn(page, name):
    figure = page.locator(f"#figure-{name}")
    figure.scroll_into_view_if_needed()
    expect(figure.locator("osmia-figure[drawn]")).to_be_visible()
    return figure


def test_magnolia_is_fused_at_every_level_and_needs_few_sensors(page, real_data):
    ImportPage(page).drop(*sorted((real_data / "magnolia").iterdir())).store()
    page.get_by_role("link", name="Choose an analysis").click()
    form = page.url

    run(page, "Is the second instrument worth it?")
    expect(page.locator(".answer")).to_contain_text("No gain from fusion: all 3 instruments")
    names = drawn(page, "levels").locator(".ytick text")
    expect(names).to_contain_text(
        ["alone"] * 3 + ["Low level", "by selection", "PCA", "High level"]
    )
    expect(page.locator("#table-instruments tbody tr")).to_have_count(3)

    page.goto(form)
    run(page, "Which sensors do I need?")
    expect(page.locator(".answer")).to_contain_text("of the 30 sensors")
    for name in ("array", "ranking-bounded", "path-accuracy", "pairs", "frequencies"):
        drawn(page, name)
