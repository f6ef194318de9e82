from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from apps.bin.binning import bin_samples
from apps.datasets.selection import Selection, samples_of
from apps.runs.models import Run, Share
from apps.runs.runs import rerun, submit_run
from apps.runs.shares import create_share
from osmia.analyses import NAMES, parse_spec
from tests.fixtures.lab import QUICK_SPEC
from tests.fixtures.uploads import NOSE

FIRST_CELL = {"figure": "confusion", "trace": 0, "point": [0, 0]}


def test_one_button_runs_the_default_analysis(visit, member, dataset):
    assert "Waiting for a worker" in visit(member).send("analyse", dataset.pk).text
    assert parse_spec(Run.objects.get().spec) == parse_spec({})


@pytest.mark.parametrize(
    ("columns", "analysis", "target"),
    [
        ({"odor": "a b c"}, "classification", "odor"),
        ({"label": "1 2 4"}, "classification", "label"),
        ({"label": "1 2.5 5"}, "quantification", "label"),
        ({"ppm": "10 50 100", "repeat": "1 2"}, "quantification", "ppm"),
        ({"label": "ethanol", "concentration": "1 2.5 5"}, "quantification", "concentration"),
    ],
)
def test_the_button_predicts_what_the_dataset_is_about(
    visit, member, store, samples, columns, analysis, target
):
    attributes = {name: (text.split() * 18)[:18] for name, text in columns.items()}
    visit(member).send("analyse", store(replace(samples, attributes=attributes)).pk)
    spec = parse_spec(Run.objects.get().spec)
    assert (spec.analysis, spec.targets) == (analysis, (target,))


def test_between_two_attributes_the_button_asks_and_suggests_one(visit, member, store, samples):
    attributes = {"odor": samples.attributes["label"], "origin": ["north", "south"] * 9}
    dataset = store(replace(samples, attributes=attributes))
    page = visit(member).send("analyse", dataset.pk)
    assert not Run.objects.exists()
    assert '<option value="odor" selected>' in page.text


def test_of_arrays_that_share_no_sample_the_fullest_is_chosen(visit, member, bring, empty):
    bring({"nose.csv": NOSE})
    bring({"tongue.csv": b"id,label,sour,salty\nT1,mint,0.1,0.25\nT2,rose,0.3,0.45\n"}, array="new")
    [nose] = [array.name for array in empty.arrays.all() if "MQ2" in array.definition.names]
    assert "No sample was measured on all" in visit(member).send("analyse", empty.pk).text
    visit(member).send("new-run", empty.pk, name="Trial")
    assert Run.objects.get(automatic=False).spec["arrays"] == [nose]


@pytest.mark.parametrize("analysis", NAMES)
def test_the_form_of_every_analysis_starts_a_run_as_it_opens(analysis, visit, member, dataset):
    visit(member).send("new-run", dataset.pk, query={"analysis": analysis}, name="Trial")
    assert Run.objects.get(name="Trial").analysis == analysis


def test_a_run_of_filtered_samples_sees_only_those(visit, member, dataset):
    visit(member).send("new-run", dataset.pk, query={"is.label": ["mint", "rose"]}, name="")
    assert Run.objects.get().snapshot.sample_count == 12


def test_a_rerun_with_changed_settings_keeps_the_others(visit, member, dataset, queued_run):
    visit(member).send("new-run", dataset.pk, query={"like": queued_run.pk}, **{"form.seed": 7})
    assert Run.objects.first().spec == {**queued_run.spec, "seed": 7}


def test_a_bad_setting_starts_nothing(visit, member, dataset):
    page = visit(member).send("new-run", dataset.pk, **{"form.validation.folds": 1})
    assert list(page.context["form"].errors) == ["form.validation.folds"]
    assert not Run.objects.exists()


def test_progress_reloads_the_page_once_the_run_is_cancelled(visit, member, queued_run):
    visitor = visit(member)
    assert "HX-Refresh" not in visitor.open("run-progress", queued_run.pk)
    assert "was cancelled" in visitor.send("cancel-run", queued_run.pk).text
    assert visitor.open("run-progress", queued_run.pk)["HX-Refresh"] == "true"


def test_a_failed_run_says_why(visit, member, dataset, run_jobs):
    run = submit_run(member, dataset, {}, selection=Selection(attributes={"label": ["mint"]}))
    run_jobs()
    page = visit(member).open("run", run.pk)
    assert "could not be done" in page.text
    assert "mint" in page.text


def test_a_cell_opens_its_samples_as_the_run_saw_them(visit, owner, dataset, run):
    bin_samples(owner, dataset, Selection())
    opened = visit(owner).open("run", run.pk, **FIRST_CELL)
    assert [row[:2] for row in opened.context["rows"]] == [(str(n), "lemon") for n in range(1, 7)]
    assert "<osmia-figure" in opened.text


@pytest.mark.parametrize(
    "query",
    [{"table": "no"}, {"figure": "no"}, {"figure": "confusion"}, {**FIRST_CELL, "point": [9, 0]}],
)
def test_a_part_that_the_report_lacks_is_not_found(query, visit, owner, run):
    assert visit(owner).open("run", run.pk, **query).status_code == 404


def test_two_runs_stand_side_by_side_and_one_is_too_few(visit, owner, run, run_jobs):
    again = rerun(owner, run)
    run_jobs()
    assert (
        f"(run {again.pk})"
        in visit(owner).open("compare-runs", run=[run.pk, again.pk]).context["report"]
    )
    assert "Tick between 2" in visit(owner).open("compare-runs", run=run.pk).text


def test_a_share_shows_one_result_and_nothing_else_of_the_team(visit, member, dataset, run):
    visit(member).send("share-run", run.pk, days="7")
    share = Share.objects.get()
    assert round((share.expires_at - timezone.now()) / timedelta(days=1)) == 7
    for visitor in (visit(), visit(member)):
        page = visitor.get(share.path)
        assert "Confusion matrix" in page.text
        assert not any(private in page.text for private in ("/t/", "Lab<", dataset.name, "owner"))
        assert page["Referrer-Policy"] == "no-referrer"
    assert not visit().get(share.path).cookies


def test_curves_are_shared_only_if_allowed_and_without_other_attributes(visit, owner, run):
    closed, allowed = create_share(owner, run), create_share(owner, run, show_raw=True)
    assert "data-samples" not in visit().get(closed.path).text
    assert visit().get(closed.path, FIRST_CELL).status_code == 404
    opened = visit().get(allowed.path, FIRST_CELL).text
    assert "<osmia-figure" in opened
    assert "ppm" not in opened
    assert "/t/" not in opened


def test_a_viewer_is_not_shown_the_links(visit, owner, viewer, run):
    share = create_share(owner, run)
    assert share.secret in visit(owner).open("run", run.pk).text
    assert share.secret not in visit(viewer).open("run", run.pk).text


@pytest.mark.parametrize("query", [{}, {"download": ""}, {"table": "predictions"}, FIRST_CELL])
def test_a_revoked_link_gives_nothing(query, visit, member, run):
    share = create_share(member, run, show_raw=True)
    assert visit().get(share.path, query).status_code == 200
    visit(member).send("revoke-share", share.pk)
    assert visit().get(share.path, query).status_code == 404


def test_markup_and_formulas_stay_text_everywhere(visit, owner, store, samples, run_jobs):
    markup = "<b>x</b>"
    labels = [markup] * 9 + ["=1+1"] * 9
    keys = [f"{markup}{key}" for key in samples.keys]
    dataset = store(replace(samples, keys=keys, attributes={markup: labels}), markup)
    run = submit_run(owner, dataset, {**QUICK_SPEC, "target": markup}, name=markup)
    run_jobs()
    run.refresh_from_db()
    visitor = visit(owner)
    pages = [
        *(visitor.open(name) for name in ("datasets", "runs")),
        *(visitor.open(name, dataset.pk) for name in ("dataset", "curves", "new-run")),
        visitor.open("dataset-settings", dataset.pk),
        visitor.open("samples", dataset.pk, **{f"is.{markup}": markup}),
        visitor.open("attribute-values", dataset.pk, attribute=markup),
        visitor.open("sample", samples_of(dataset).first().pk),
        visitor.open("run", run.pk),
        visitor.open("run", run.pk, **FIRST_CELL),
        visit().get(create_share(owner, run).path),
    ]
    for page in pages:
        assert "&lt;b&gt;x" in page.text
        assert markup not in page.text
    table = visitor.open("run", run.pk, table="predictions").getvalue()
    assert b",'=1+1" in table
    assert b",=1+1" not in table
