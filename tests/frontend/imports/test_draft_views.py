import io

import pytest
from django.urls import reverse
from openpyxl import Workbook

from apps.datasets.models import Dataset
from apps.datasets.selection import samples_of
from apps.imports.drafts import create_draft
from apps.imports.export import export_dataset
from apps.imports.originals import add_files
from tests.fixtures.uploads import NOSE, TONGUE, curve, recordings, run_imports, sources


class Draft:
    """A draft's page, and the edits that its controls post."""

    def __init__(self, client, access, files, dataset):
        self.client, self.row = client, create_draft(access, dataset, "Herbs", len(files), 0)
        add_files(access, self.row, sources(files))
        self.answer = client.get(self.url("detail"))

    def url(self, name):
        return reverse(f"imports:{name}", args=["lab", self.row.pk])

    def edit(self, edit, value="", **more):
        self.answer = self.client.post(self.url("edit"), {"edit": edit, "value": value, **more})
        self.row.refresh_from_db()
        return self.answer.context and self.answer.context["now"]

    def store(self):
        self.edit("start")
        run_imports()
        self.row.dataset.refresh_from_db()
        return self.row.dataset


@pytest.fixture
def draft(client, owner):
    client.force_login(owner.user)
    return lambda files, dataset=None: Draft(client, owner, files, dataset)


def long_log():
    """Three cycles of clean air and odor."""
    rows = (
        f"{5 + i % 20 / 10:.2f},{7 - i % 20 / 9:.3f},{'air' if i % 20 < 8 else 'odor'}"
        for i in range(60)
    )
    return {"log.csv": "\n".join(["MQ2,MQ3,valve", *rows]).encode()}


def test_naming_a_part_keeps_the_folder_as_label_and_the_suggested_replicates_are_stored(draft):
    page = draft(recordings())
    seen = page.edit("name_parts", "bottle", about="mint/m1_r1.csv", part=[2, 3])
    assert seen.attributes["bottle"] == {"m1": 2, "m2": 2, "r1": 2, "r2": 2}
    assert seen.attributes["label"] == {"mint": 4, "rose": 4}
    assert page.store().group == "bottle"


def test_specimens_that_show_in_the_names_are_marked_in_one_click(draft):
    page = draft(recordings())
    found = page.answer.context["specimens"]
    assert (found.count, found.first) == (4, "m1")
    seen = page.edit("name_parts", "specimen", about=found.example, part=found.parts)
    assert seen.attributes["specimen"] == {"m1": 2, "m2": 2, "r1": 2, "r2": 2}
    assert "Mark them as replicates" not in page.answer.text
    assert page.store().group == "specimen"


def test_a_specimen_may_hold_the_sign_that_parts_it_from_its_repeat(draft):
    files = {path.replace("/", "/Tea_"): data for path, data in recordings().items()}
    page = draft(files)
    found = page.answer.context["specimens"]
    seen = page.edit("name_parts", "specimen", about=found.example, part=found.parts)
    assert list(seen.attributes["specimen"]) == ["Tea-m1", "Tea-m2", "Tea-r1", "Tea-r2"]


def test_files_that_are_only_numbered_show_no_specimens(draft):
    files = {
        f"{odor}/{odor}_{i}.csv": curve(i + len(odor) * 9)
        for odor in ("tea", "mint")
        for i in range(4)
    }
    assert draft(files).answer.context["specimens"] is None


def test_a_single_class_is_asked_for_its_labels_and_not_for_specimens(draft):
    files = {f"ethanol/C{i // 3}_R{i % 3}.csv": curve(i) for i in range(9)}
    text = draft(files).answer.text
    assert "nothing to tell apart" in text
    assert "Mark them as replicates" not in text


def test_the_suggested_replicates_can_be_declined(draft):
    page = draft(recordings())
    page.edit("name_parts", "bottle", about="mint/m1_r1.csv", part=[2, 3])
    page.edit("group", "")
    assert page.store().group == ""


def test_files_named_another_way_get_a_row_of_their_own(draft):
    page = draft({"mint-1.csv": curve(1), "rose-1.csv": curve(2), "2 sage.csv": curve(3)})
    page.edit("sample", "curve")
    page.edit("name_parts", "label", about="2 sage.csv", part=[2])
    assert "named another way" in page.answer.text
    seen = page.edit("name_parts", "label", about="mint-1.csv", part=[0])
    assert list(seen.attributes["label"]) == ["mint", "rose", "sage"]


def test_a_column_keeps_its_role_and_codes_when_it_is_renamed(draft):
    page = draft({"nose.csv": NOSE})
    page.edit("role", "ambient", about="MQ3")
    page.edit("recode", "1", about="label", code="mint")
    page.edit("rename", "RH", about="MQ3")
    seen = page.edit("rename", "dose", about="label")
    assert [(c.name, c.role) for c in seen.arrays[0].channels] == [
        ("MQ2", "sensor"),
        ("RH", "ambient"),
    ]
    assert seen.attributes == {"dose": {"1": 2, "rose": 2}}


def test_a_doubtful_column_stands_out_until_it_is_confirmed(draft):
    table = b"batch,label,a,b\n1,x,1.5,2.25\n1,x,1.7,2.5\n2,y,3.1,0.5\n2,y,3.3,0.75\n"
    page = draft({"t.csv": table})
    assert "doubtful" in page.answer.text
    page.edit("confirm")
    assert "doubtful" not in page.answer.text


def test_a_long_log_is_cut_into_cycles_or_windows(draft):
    page = draft(long_log())
    page.edit("sample", "cycle")
    assert 'id="set-phase"' in page.answer.text
    page.edit("set", "valve", about="phase")
    seen = page.edit("set", "air", about="baseline_phase")
    assert (seen.samples, seen.curves[0].baseline_s) == (3, pytest.approx(8, abs=1))
    page.edit("sample", "window")
    assert page.edit("set", "10", about="window_s").samples == 6
    assert page.store().group == "file"


def test_a_side_table_is_matched_by_an_attribute(draft):
    page = draft(recordings() | {"plants.csv": b"plant,family\nmint,Lamiaceae\nrose,Rosaceae\n"})
    seen = page.edit("side_table", about="plants.csv", used="on", column="plant", holds="label")
    assert seen.attributes["family"] == {"Lamiaceae": 4, "Rosaceae": 4}


def test_sheets_are_chosen_and_named(draft):
    book, saved = Workbook(), io.BytesIO()
    for n, title in enumerate(("mint", "rose", "trial")):
        sheet = book.create_sheet(title)
        for row in (["a", "b"], [1.5 + n, 2.25], [1.75, 2.5 + n]):
            sheet.append(row)
    book.save(saved)
    page = draft({"book.xlsx": saved.getvalue()})
    page.edit("sheets", ["mint", "rose"])
    seen = page.edit("set", "label", about="sheet_attribute")
    assert list(seen.attributes["label"]) == ["mint", "rose"]


def test_a_folder_is_left_out_and_taken_back(draft):
    page = draft(recordings())
    assert "rose/*" in page.answer.context["leavable"]
    assert page.edit("leave_out", "rose/*").samples == 4
    assert page.edit("take_back", "rose/*").samples == 8


def test_codes_for_missing_may_have_a_decimal_comma(draft):
    page = draft({"nose.csv": NOSE})
    page.edit("set", "-200,5; NA, -1,-2", about="missing")
    assert page.row.layout["missing"] == ["-200,5", "NA", "-1", "-2"]


def test_a_layout_error_leaves_the_controls_usable_and_cannot_be_imported(draft):
    page = draft({"nose.csv": NOSE})
    assert page.edit("roles", "ignore", about="nose.csv", first="MQ2", last="MQ3").error
    assert "Role of column MQ2" in page.answer.text
    page.edit("start")
    assert (page.answer.status_code, page.row.job) == (422, None)
    assert page.edit("undo").samples == 4


def test_an_impossible_value_is_refused_in_the_words_of_the_page(draft):
    page = draft(recordings())
    page.edit("set", "-3", about="rate_hz")
    assert (page.answer.status_code, page.row.layout) == (422, {})
    assert "Readings a second: " in page.answer.text


def test_an_edit_with_more_to_follow_is_kept_without_a_preview(draft):
    page = draft(recordings())
    page.edit("recode", "herb", about="label", code="mint", more="yes")
    assert (page.answer.status_code, page.row.layout) == (204, {"map": {"label": {"mint": "herb"}}})


def test_users_text_stays_text(draft):
    page = draft({f"<b>x</b>/{i}.csv": curve(i, ("</script>", "b")) for i in range(3)})
    assert "<b>x" not in page.answer.text
    assert page.answer.text.count("</script>") == page.answer.text.count("<script")


def test_a_second_instrument_is_announced_with_its_unmatched_keys(draft, bring, empty):
    bring({"nose.csv": NOSE})
    page = draft({"tongue.csv": TONGUE}, empty)
    assert "It joins 3 samples" in page.answer.text
    assert "no sample for S9" in page.answer.text
    page.store()
    assert "1 sample has no measurement on" in page.client.get(page.url("detail")).text


def test_files_that_do_not_fit_are_held_back_until_a_new_array_is_chosen(draft, bring, empty):
    bring({"nose.csv": NOSE})
    page = draft(recordings(), empty)
    assert page.answer.context["blocked"]
    page.edit("array", "new")
    assert not page.answer.context["blocked"]
    assert page.store().arrays.count() == 2


def test_an_earlier_layout_is_used_in_its_dataset_and_offered_elsewhere(draft, bring, empty):
    earlier = bring(recordings(), {"rate_hz": 4})
    assert "as the last ones" in draft(recordings(seed=1), empty).answer.text
    page = draft(recordings(seed=1))
    assert "Read them the same way" in page.client.get(page.url("offer")).text
    assert page.edit("reuse", earlier.pk).arrays[0].rate_hz == 4


def test_an_exported_dataset_comes_in_under_its_own_name(draft, dataset):
    page = draft({"x.osmia.zip": b"".join(export_dataset(dataset))})
    assert "An exported dataset" in page.answer.text
    copy = page.store()
    assert (copy.name, samples_of(copy).count()) == ("Odors", 18)


def test_a_failed_import_says_why_and_goes_back_to_its_preview(draft, bring, empty):
    bring(recordings())
    page = draft(recordings(seed=1), empty)
    assert "give their keys a prefix" in page.answer.text
    page.store()
    assert "already has a different measurement" in page.client.get(page.url("detail")).text
    page.client.post(page.url("reopen"))
    page.edit("key_prefix", "day 2")
    assert page.store().sample_count == 16


@pytest.mark.parametrize("way_out", ["reopen", "discard"])
def test_an_import_that_stops_leaves_no_new_dataset(draft, owner, way_out):
    page = draft(recordings())
    page.edit("start")
    page.client.post(page.url("cancel"))
    assert not owner.all(Dataset).exists()
    assert page.url("detail") in page.client.get(reverse("datasets", args=["lab"])).text
    assert "nothing was stored" in page.client.get(page.url("detail")).text
    assert page.client.post(page.url(way_out), follow=True).status_code == 200
    assert not Dataset.objects.exists()
    if way_out == "reopen":
        assert [page.store()] == list(owner.all(Dataset))


def test_advice_points_to_controls_and_never_to_keys_of_the_layout(draft, run_jobs):
    page = draft({**recordings(), "Mint/m3_r1.csv": curve(77), "blank.csv": curve(78)})
    page.edit("leave_out", "blank.csv")
    assert "under “How the files are written”." in page.answer.text
    assert "the layout" not in page.answer.text
    health = page.store().runs.get()
    run_jobs()
    for url in (page.url("detail"), reverse("run", args=["lab", health.pk])):
        text = page.client.get(url).text
        assert "give it when you import the files again." in text
        assert "the layout" not in text


def test_a_viewer_sees_only_finished_imports_and_an_outsider_nothing(
    draft, client, viewer, outsider
):
    waiting, done = draft({"nose.csv": NOSE}), draft({"tongue.csv": TONGUE})
    export = reverse("imports:export", args=["lab", done.store().pk])
    for who, reading, writing in ((viewer, 200, 403), (outsider, 404, 404)):
        client.force_login(who.user)
        for url in (done.url("detail"), done.url("originals"), export):
            assert client.get(url).status_code == reading
        assert client.get(waiting.url("detail")).status_code == writing
        assert client.put(waiting.url("files")).status_code == writing
        for name in ("edit", "discard", "cancel", "reopen"):
            assert client.post(waiting.url(name)).status_code == writing
