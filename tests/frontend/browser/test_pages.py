"""What only a browser shows: forms that redraw, figures, downloads and narrow screens."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def redrawing(page, action):
    """Does something that makes the server draw the form again, and waits for the new one."""
    old = page.query_selector("#schema-form")
    action()
    old.wait_for_element_state("hidden")
    expect(page.locator(".htmx-settling")).to_have_count(0)


def test_a_recipe_is_spelled_out_compared_and_read_offline(page, own_team, uploaded, tmp_path):
    page.goto(f"{uploaded}new-run/")
    recipe = page.get_by_label("Recipe", exact=True)
    redrawing(page, lambda: recipe.select_option(label="Spell out the steps"))
    steps = page.get_by_role("group", name="Steps")
    redrawing(page, steps.get_by_role("button", name="Add").click)
    redrawing(
        page,
        lambda: steps.get_by_label("Choice").last.select_option(label="Principal components (PCA)"),
    )
    page.get_by_label("Components, at most").fill("3")
    page.get_by_label("C", exact=True).fill("1 10")
    page.get_by_text("More settings").click()
    page.get_by_label("Naive Bayes").check()
    redrawing(page, page.get_by_role("group", name="Windows").get_by_role("button").click)
    page.get_by_role("group", name="Windows").get_by_label("To (s)").fill("40")
    page.get_by_label("Folds").fill("1")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_label("Folds")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Folds").fill("3")
    page.get_by_label("Repeats").fill("1")
    page.get_by_label("Repeats").press("Enter")
    expect(page.locator(".report")).to_be_visible()

    spec = own_team.api.get(f"runs/{page.url.split('/')[-2]}/").json()["spec"]
    assert spec["recipe"]["steps"][1] == {"step": "pca", "components": 3}
    assert spec["recipe"]["model"]["C"] == [1, 10]
    assert (spec["compare"], spec["windows"]) == (["naive-bayes"], [{"start_s": 0, "end_s": 40}])

    with page.expect_download() as download:
        page.get_by_role("link", name="Download report").click()
    download.value.save_as(tmp_path / "report.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    page.locator("#figure-confusion").scroll_into_view_if_needed()
    expect(page.locator("#figure-confusion .ytick text")).to_have_text(["<b>x</b>", "=1+1", "mint"])


def test_samples_are_filtered_and_relabelled(page, uploaded):
    page.goto(f"{uploaded}samples/")
    expect(page.get_by_role("button", name="Exclude")).to_be_disabled()
    page.get_by_role("search").get_by_text("label").click()
    page.get_by_role("link", name="mint 6").click()
    expect(page.locator("tbody tr")).to_have_count(6)
    page.wait_for_load_state()
    page.get_by_label("Tick every sample").check()
    page.locator("tbody input").first.uncheck()
    page.get_by_text("Relabel", exact=True).click()
    page.get_by_label("New value").fill("peppermint")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("5 samples relabelled.")
    expect(page.locator("tbody tr")).to_have_count(1)


def test_a_figure_follows_its_menus_and_the_theme_but_is_saved_on_white(page, person, uploaded):
    page.goto(f"{uploaded}curves/")
    legend = page.locator(".legendtext")
    expect(legend).to_have_text(["<b>x</b>", "=1+1", "mint"])
    page.get_by_label("Channels").select_option(index=2)
    expect(page.locator(".cartesianlayer > .subplot")).to_have_count(1)

    page.locator("summary", has_text=person.name).last.click()
    page.get_by_role("button", name="Dark theme").click()
    ink = page.evaluate("getComputedStyle(document.body).color")
    expect(legend.first).to_have_css("fill", ink)
    page.keyboard.press("Escape")

    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"as {kind}").click()
        saved[kind] = download.value.path().read_bytes()
    assert saved["PNG"].startswith(b"\x89PNG")
    assert b"mint" in saved["SVG"]
    assert ink.encode() not in saved["SVG"]


def test_reloading_a_new_token_neither_shows_it_nor_makes_another(page, own_team):
    page.goto(f"{own_team.path}tokens/")
    page.get_by_label("What it is for").fill("Notebook")
    page.keyboard.press("Enter")
    expect(page.locator("#secret")).to_be_visible()
    page.wait_for_load_state()
    page.reload()
    expect(page.locator("#secret")).to_have_count(0)
    expect(page.get_by_role("cell", name="Notebook")).to_have_count(1)


def test_no_page_is_wider_than_a_tablet(page, own_team, uploaded):
    page.set_viewport_size({"width": 768, "height": 1024})
    of_team = ("", "runs/", "arrays/", "arrays/new/?preset=mq", "members/", "bin/", "run-order/")
    for path in (
        *(f"{own_team.path}{path}" for path in of_team),
        *(uploaded + tab for tab in ("", "samples/", "curves/", "settings/", "new-run/")),
    ):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 768, path

    page.goto(f"{uploaded}samples/")
    page.get_by_text("Relabel", exact=True).click()
    expect(page.get_by_label("New value")).to_be_in_viewport(ratio=1)
