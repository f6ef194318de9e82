"""From a folder of recordings to a link, on the real stack."""

import numpy as np
import pytest
from playwright.sync_api import expect

from osmia.simulate import experiment
from tests.fixtures.import_page import ImportPage

pytestmark = pytest.mark.browser


def follow(page, control):
    """A page shows before its scripts have run, and until then would miss a click."""
    with page.expect_event("load"):
        control.click()


def share(page):
    page.get_by_text("Share", exact=True).click()
    follow(page, page.get_by_role("button", name="Create link"))
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def confusion_matrix(page):
    figure = page.locator("#figure-confusion")
    figure.scroll_into_view_if_needed()
    expect(figure.locator("osmia-figure[drawn]")).to_be_visible()
    return figure


def test_coffee_becomes_a_result_that_is_shared_and_revoked(page, person, new_page, real_data):
    page.context.clear_cookies()
    page.reload()
    page.get_by_label("Username").fill(person.name)
    page.get_by_label("Password").fill(person.password)
    follow(page, page.get_by_role("button", name="Sign in"))

    ImportPage(page).drop(real_data / "coffee").store()
    follow(page, page.get_by_role("link", name="Choose an analysis"))
    page.get_by_label("Recipe", exact=True).select_option(label="Five-stenches protocol")
    expect(page.locator("[id='form.recipe-notes']")).to_contain_text("Six published recipes")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".answer")).to_be_visible()
    expect(page.locator("#table-scores")).to_contain_text("LDA + SVM, 60–120 s")

    matrix = confusion_matrix(page)
    expect(matrix.locator(".ytick text")).to_have_text(["AQ_Coffee", "HQ_Coffee", "LQ_Coffee"])
    matrix.locator(".nsewdrag").click()
    opened = page.get_by_role("dialog")
    expect(opened.locator("osmia-figure[drawn]")).to_be_visible()
    assert set(opened.locator("td:nth-child(2)").all_inner_texts()) == {"HQ_Coffee"}
    page.keyboard.press("Escape")

    link = share(page)
    stranger = new_page()
    stranger.goto(link)
    expect(stranger.locator(".answer")).to_have_text(page.locator(".answer").inner_text())
    confusion_matrix(stranger)

    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The link no longer works.")).to_be_visible()
    assert stranger.reload().status == 404
    expect(stranger.get_by_text("This link was revoked")).to_be_visible()
    assert "404" in stranger.errors.pop()


def test_a_folder_is_a_shared_result_in_eight_clicks_and_no_typing(page, new_page, tmp_path):
    for record in experiment(classes=3, specimens=6, sensors=4).records():
        folder = tmp_path / "odors" / record.attributes["label"]
        folder.mkdir(parents=True, exist_ok=True)
        np.savetxt(folder / f"{record.key}.txt", record.measurement.values)
    actions = []
    page.expose_function("note", actions.append)
    page.add_init_script(
        "for (const kind of ['pointerdown', 'keydown']) addEventListener(kind, () => note(kind))"
    )
    page.reload()

    ImportPage(page).choose(tmp_path / "odors").store()
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".report")).to_be_visible()
    link = share(page)

    assert set(actions) == {"pointerdown"}
    assert len(actions) <= 8
    stranger = new_page()
    stranger.goto(link)
    expect(stranger.locator(".answer")).to_contain_text("%")
