import json
import re
from dataclasses import replace

import numpy as np
import pytest
from markupsafe import escape

from apps.datasets.models import Dataset
from apps.datasets.selection import attribute_counts, samples_of
from apps.runs.runs import load_result
from osmia.data import Samples
from osmia.figures.curves import MOST_CURVES

MINT = {"is.label": "mint"}


def keys_on(page):
    return [sample.key for sample in page.context["page"]]


def plot_on(page):
    return json.loads(re.search('application/json">(.*?)</script>', page.text)[1])


def labels(dataset):
    return attribute_counts(samples_of(dataset), "label")


def test_filters_combine(visit, viewer, dataset):
    visitor = visit(viewer)
    assert keys_on(visitor.open("samples", dataset.pk, **MINT)) == list(map(str, range(7, 13)))
    assert keys_on(visitor.open("samples", dataset.pk, search="1", **MINT)) == ["10", "11", "12"]
    assert "No samples match" in visitor.open("samples", dataset.pk, role="blank").text


def test_an_attributes_menu_adds_a_value_to_the_filter_or_takes_it_out(visit, viewer, dataset):
    menu = visit(viewer).open("attribute-values", dataset.pk, attribute="label", **MINT)
    assert menu.context["options"][:2] == [
        ("lemon", 6, "is.label=mint&is.label=lemon", False),
        ("mint", 6, "", True),
    ]


def test_only_ticked_samples_are_relabelled(visit, member, dataset):
    ticked = [sample.pk for sample in samples_of(dataset)[:2]]
    fields = {"action": "relabel", "attribute": "label", "value": "lime"}
    assert "0 samples" in visit(member).send("change-samples", dataset.pk, **fields).text
    visit(member).send("change-samples", dataset.pk, id=ticked, **fields)
    assert labels(dataset) == {"lemon": 4, "lime": 2, "mint": 6, "rose": 6}


@pytest.mark.parametrize(
    ("fields", "changed"),
    [
        ({"action": "exclude"}, {"excluded": True}),
        ({"action": "role", "role": "blank"}, {"role": "blank"}),
    ],
)
def test_all_means_all_that_the_filter_keeps(fields, changed, visit, member, dataset):
    visit(member).send("change-samples", dataset.pk, query=MINT, all="on", **fields)
    assert attribute_counts(samples_of(dataset).filter(**changed), "label") == {"mint": 6}


def test_deleted_samples_come_back_from_the_bin(visit, member, dataset):
    visitor = visit(member)
    visitor.send("change-samples", dataset.pk, query=MINT, all="on", action="delete")
    assert "mint" not in labels(dataset)
    (item,) = visitor.open("bin").context["items"]
    visitor.send("restore", item.kind, item.id)
    assert labels(dataset)["mint"] == 6


def test_erasing_a_dataset_first_lists_the_runs_that_go_with_it(visit, owner, dataset, run):
    visitor = visit(owner)
    visitor.send("delete", "datasets", dataset.pk)
    assert "(deleted)" in visitor.open("run", run.pk).text
    assert visitor.open("purge", "dataset", dataset.pk).context["runs"] == [run]
    visitor.send("purge", "dataset", dataset.pk)
    assert visitor.open("run", run.pk).status_code == 404


def test_one_sample_gains_changes_and_loses_attributes(visit, member, dataset):
    sample = samples_of(dataset).first()
    fields = {"attribute": ["label", "bottle", "day", ""], "value": ["lime", "", "01", ""]}
    visit(member).send("sample", sample.pk, time="2026-03-31 14:05", excluded="on", **fields)
    sample.refresh_from_db()
    assert sample.attributes == {"label": "lime", "ppm": "10", "day": "01"}
    assert (sample.time, sample.excluded) == ("2026-03-31T14:05:00", True)


def test_settings_choose_the_replicates_and_refuse_a_type_that_does_not_fit(visit, member, dataset):
    visitor, fields = visit(member), {"name": "Renamed", "group": "bottle"}
    page = visitor.send("dataset-settings", dataset.pk, **fields, **{"type.label": "number"})
    assert "label cannot be a number" in page.text
    assert Dataset.objects.get().name == "Odors"
    visitor.send("dataset-settings", dataset.pk, **fields, **{"type.ppm": "text"})
    saved = Dataset.objects.get()
    assert (saved.name, saved.group, saved.attribute_types["ppm"]) == ("Renamed", "bottle", "text")


def test_the_export_follows_the_filter(visit, viewer, dataset):
    lines = visit(viewer).open("export-samples", dataset.pk, "samples", **MINT).getvalue()
    assert [b"mint" in line for line in lines.splitlines()] == [False] + [True] * 6


def test_curves_are_coloured_by_the_chosen_attribute(visit, viewer, dataset):
    plot = plot_on(visit(viewer).open("curves", dataset.pk, colour="ppm", channels="2"))
    assert [trace["name"] for trace in plot["data"]] == ["10", "20", "30"]
    assert plot["layout"]["yaxis"]["title"]["text"] == "Channel 2"


def test_a_large_dataset_shows_some_profiles_and_says_so(visit, viewer, store):
    dataset = store(Samples.from_matrix(np.ones((300, 4)), label=["a", "b", "c"] * 100))
    plot = plot_on(visit(viewer).open("curves", dataset.pk))
    assert f"{MOST_CURVES} of 300 samples" in plot["layout"]["title"]["text"]


def test_the_overview_follows_a_health_check_to_its_findings(
    visit, member, store, samples, run_jobs
):
    dataset = store(replace(samples.take([0, 0, *range(2, 18)]), keys=samples.keys))
    visitor = visit(member)
    visitor.send("analyse", dataset.pk, analysis="health", stay="")
    assert "hx-get" in visitor.open("dataset-health", dataset.pk).text
    run_jobs()
    card = visitor.open("dataset-health", dataset.pk)
    assert "hx-get" not in card.text
    assert "Open the health report" in card.text
    worst = load_result(card.context["health"]).findings[0]
    assert escape(worst.message) in card.text


def test_an_empty_dataset_says_what_to_do_on_every_tab(visit, member, viewer):
    pk = visit(member).send("datasets", name="Empty").context["dataset"].pk
    for name in ("dataset", "samples", "curves"):
        assert "No samples yet" in visit(viewer).open(name, pk).text


def test_the_run_order_sheet_has_every_measurement_and_keeps_formulas_as_text(visit, viewer):
    fields = {"form.classes": "=1+1\r\nmint, fresh\r\n", "form.blanks": "0", "download": ""}
    sheet = visit(viewer).send("run-order", **fields).getvalue().decode()
    assert sheet.count(",'=1+1,") == sheet.count(',"mint, fresh",') == 12
