import re

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from apps.datasets.datasets import create_dataset
from osmia import limits
from osmia.analyses import NAMES

JSON = "application/json"


@pytest.mark.parametrize(
    ("method", "path", "body", "content_type", "status", "field"),
    [
        ("POST", "datasets/", "{}", JSON, 400, "name"),
        ("POST", "datasets/", '{"name": "a", "nmae": 1}', JSON, 400, "nmae"),
        ("POST", "datasets/", '{"name": "a\\u0000"}', JSON, 400, "name"),
        ("POST", "datasets/", '{"name": "%s"}' % ("n" * 201), JSON, 400, "name"),
        ("POST", "datasets/", "{", JSON, 400, None),
        ("POST", "datasets/", "[]", JSON, 400, None),
        ("POST", "datasets/", "name=a", "text/plain", 415, None),
        ("POST", "arrays/", '{"name": "a", "kind": "curve"}', JSON, 400, "channels"),
        ("PUT", "datasets/", "{}", JSON, 405, None),
        ("GET", "datasets/?page=9", "", JSON, 404, None),
        ("GET", f"datasets/{10**30}/", "", JSON, 404, None),
        ("GET", "runs/?status=lost", "", JSON, 400, "status"),
        ("POST", "datasets", "{}", JSON, 404, None),
        ("GET", "nothing/", "", JSON, 404, None),
    ],
)
def test_every_error_has_one_shape(api, owner, method, path, body, content_type, status, field):
    response = api(owner).generic(method, f"/api/v1/{path}", body, content_type)
    assert response.status_code == status
    error = response.json()["error"]
    assert set(error) == {"code", "message", "field"}
    assert error["field"] == field


def test_a_fault_in_osmia_keeps_that_shape_and_its_details_private(api, owner, monkeypatch):
    monkeypatch.setattr("apps.datasets.api.datasets.create_dataset", lambda *_, **__: {}["secret"])
    response = api(owner).post("/api/v1/datasets/", {"name": "a"})
    assert (response.status_code, response.json()["error"]["code"]) == (500, "internal")
    assert b"secret" not in response.content


def test_a_body_past_the_limit_is_refused(api, owner, monkeypatch):
    monkeypatch.setattr(limits, "BODY_BYTES", 50)
    assert api(owner).post("/api/v1/datasets/", {"name": "a" * 60}).status_code == 413


def test_pages_link_to_each_other_and_take_a_constant_number_of_queries(
    api, owner, django_assert_max_num_queries
):
    made = [create_dataset(owner, f"Set {n}").pk for n in range(25)]
    client = api(owner)
    with django_assert_max_num_queries(5):
        first = client.get("/api/v1/datasets/?page_size=20").json()
    second = client.get(first["next"]).json()
    assert (first["count"], second["next"]) == (25, None)
    assert [row["id"] for row in first["results"] + second["results"]] == made[::-1]


def test_the_schema_is_valid_and_draws_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/runs/{id}/report/" in (tmp_path / "schema.yml").read_text()


def test_the_schema_describes_every_analysis_and_has_no_loose_reference(client):
    response = client.get("/api/v1/schema/")
    schemas = response.json()["components"]["schemas"]
    assert set(re.findall(r'#/components/schemas/([^"]+)', response.text)) <= set(schemas)
    specs = schemas["NewRunRequest"]["properties"]["spec"]["anyOf"]
    named = [schemas[spec["$ref"].rpartition("/")[2]]["properties"]["analysis"] for spec in specs]
    assert tuple(name["const"] for name in named) == NAMES


def test_the_reference_loads_only_files_of_this_server(client):
    page = client.get("/api/v1/docs/").text
    files = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(files) > 3
    assert all(f.startswith("/api/v1/") or finders.find(f.removeprefix("/static/")) for f in files)
    assert "<script>" not in page
