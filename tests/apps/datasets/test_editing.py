import csv
import io

import numpy as np
import pytest

from apps.datasets.datasets import update_dataset
from apps.datasets.editing import edit_samples
from apps.datasets.export import readings_csv, samples_csv
from apps.datasets.selection import Selection, attribute_counts, samples_of
from osmia.data import Samples
from osmia.errors import InputError

MINT = Selection(attributes={"label": ["mint"]})


def rows_of(parts):
    return list(csv.reader(io.StringIO(b"".join(parts).decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("attribute.label=mint&attribute.ppm=10", ["7", "10"]),
        ("attribute.bottle=B1&attribute.bottle=B9", ["1", "2", "17", "18"]),
        ("search=8", ["8", "18"]),
        ("search=%25", []),
        ("excluded=true", []),
        ("role=blank", []),
    ],
)
def test_samples_are_filtered(api, viewer, dataset, query, keys):
    found = api(viewer).get(f"/api/v1/datasets/{dataset.pk}/samples/?{query}").json()
    assert [sample["key"] for sample in found["results"]] == keys


@pytest.mark.parametrize("name", ["1", "a__b", 'say "x"', "$.a", "%s", "浓度"])
@pytest.mark.parametrize("value", ["null", "01", "true"])
def test_any_text_works_as_an_attribute_and_as_its_value(owner, dataset, name, value):
    edit_samples(owner, dataset, MINT, attributes={name: value})
    assert attribute_counts(samples_of(dataset), name) == {value: 6}
    assert samples_of(dataset, Selection(attributes={name: [value]})).count() == 6
    assert samples_of(dataset, Selection(attributes={name: [""]})).count() == 12


def test_relabelling_over_rest_changes_only_the_selection(api, member, dataset):
    client, url = api(member), f"/api/v1/datasets/{dataset.pk}"
    body = {"where": {"attributes": {"label": ["mint"]}}, "set": {"attributes": {"label": "rose"}}}
    assert client.post(f"{url}/samples/edit/", body).json() == {"count": 6}
    label = client.get(f"{url}/attributes/").json()["results"][1]
    assert (label["name"], label["counts"]) == ("label", {"lemon": 6, "rose": 12})


def test_a_misspelt_filter_does_not_edit_everything(api, member, dataset):
    body = {"where": {"label": "mint"}, "set": {"excluded": True}}
    response = api(member).post(f"/api/v1/datasets/{dataset.pk}/samples/edit/", body)
    assert response.json()["error"]["field"] == "where.label"


def test_ids_of_another_dataset_select_nothing(owner, outsider, dataset, store, samples):
    theirs = samples_of(store(samples, access=outsider)).values_list("pk", flat=True)
    assert edit_samples(owner, dataset, Selection(ids=list(theirs)), excluded=True) == 0


def test_types_follow_the_values_unless_text_was_chosen(owner, dataset):
    edit_samples(owner, dataset, MINT, attributes={"ppm": "high"})
    assert dataset.attribute_types["ppm"] == "text"
    with pytest.raises(InputError, match="it has high"):
        update_dataset(owner, dataset, attribute_types={"ppm": "number"})
    edit_samples(owner, dataset, MINT, attributes={"ppm": "99"})
    assert dataset.attribute_types["ppm"] == "number"
    update_dataset(owner, dataset, attribute_types={"ppm": "text"})
    edit_samples(owner, dataset, MINT, attributes={"ppm": "98"})
    assert dataset.attribute_types["ppm"] == "text"


def test_the_group_must_be_an_attribute_and_goes_with_it(owner, dataset):
    with pytest.raises(InputError, match="have: bottle, label and ppm"):
        update_dataset(owner, dataset, group="flask")
    update_dataset(owner, dataset, group="bottle")
    edit_samples(owner, dataset, Selection(), attributes={"bottle": None})
    assert (dataset.group, sorted(dataset.attribute_types)) == ("", ["label", "ppm"])


def test_the_sample_table_has_exact_values_and_no_formulas(store):
    values = np.array([[0.1 + 0.2, np.nan], [-1e-9, 4]])
    dataset = store(Samples.from_matrix(values, label=["=1+1", "µ"], role=["a", "b"]))
    assert rows_of(samples_csv(dataset, samples_of(dataset))) == [
        ["sample", "time", "role", "excluded", "label", "role_", "1", "2"],
        ["1", "", "sample", "no", "'=1+1", "a", "0.30000000000000004", ""],
        ["2", "", "sample", "no", "µ", "b", "-1e-09", "4.0"],
    ]


def test_the_readings_table_has_every_reading_of_the_selection(dataset, samples):
    header, *rows = rows_of(readings_csv(dataset, samples_of(dataset, MINT)))
    assert header == ["sample", "bottle", "label", "ppm", "seconds", "1", "2", "3"]
    curves = [m.values for m in samples.blocks["array"].measurements[6:12]]
    assert np.array_equal(np.array([row[5:] for row in rows], float), np.vstack(curves))
