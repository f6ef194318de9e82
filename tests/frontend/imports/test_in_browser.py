import pytest
from playwright.sync_api import expect

from tests.fixtures.import_page import ImportPage
from tests.fixtures.uploads import curve, recordings, save

pytestmark = pytest.mark.browser


def test_a_dropped_folder_of_several_batches_becomes_a_dataset_of_its_name(
    page, own_team, tmp_path
):
    files = {f"{('mint', 'rose')[i % 2]}/{i}.csv": curve(i) for i in range(450)}
    dataset = ImportPage(page).drop(save(files, tmp_path / "Spring herbs")).store()
    stored = own_team.api.get(f"datasets/{dataset}/").json()
    assert (stored["name"], stored["sample_count"]) == ("Spring herbs", 450)
    expect(page.get_by_role("button", name="Analyse")).to_be_visible()


def test_the_baseline_is_dragged_and_a_name_typed_last_is_not_lost(page, own_team, tmp_path):
    importing = ImportPage(page).choose(save(recordings(), tmp_path / "herbs"))
    page.locator(".axes").scroll_into_view_if_needed()
    axes = page.locator(".axes").bounding_box()
    page.mouse.move(axes["x"], axes["y"] + 50)
    page.mouse.down()
    page.mouse.move(axes["x"] + axes["width"] * 10 / 39, axes["y"] + 50, steps=3)
    page.mouse.up()
    importing.settle()
    page.get_by_label("Name of the new dataset").fill("Dried herbs")
    stored = own_team.api.get(f"datasets/{importing.store()}/").json()
    [upload] = own_team.api.get(f"datasets/{stored['id']}/imports/").json()["results"]
    assert stored["name"] == "Dried herbs"
    assert upload["layout"]["baseline_s"] == pytest.approx(10, abs=0.2)


def test_too_large_an_upload_is_refused_before_it_is_sent(page, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with page.expect_file_chooser() as dialog:
        page.get_by_role("button", name="Choose files").click()
    dialog.value.set_files(tmp_path / "huge.csv")
    expect(page.locator("[data-dropzone] [role=alert]")).to_contain_text("at most 1 GB")
    assert "400" in page.errors.pop()
