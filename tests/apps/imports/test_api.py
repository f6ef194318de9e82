import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.blobs.models import Blob
from apps.datasets.datasets import create_dataset
from apps.imports.models import Import
from osmia import limits
from tests.fixtures.uploads import NOSE, curve, recordings, run_imports


def post(client, dataset, files, action="", **fields):
    body = {
        "files": [SimpleUploadedFile(path, data) for path, data in files.items()],
        "paths": list(files),
        **fields,
    }
    return client.post(f"/api/v1/datasets/{dataset.pk}/imports/{action}", body, format="multipart")


def test_files_are_queued_stored_and_reported_on(api, owner, empty):
    client, layout = api(owner), json.dumps({"path": "{label}/{bottle}_{}.csv"})
    queued = post(client, empty, recordings() | {"photo.jpg": b"JFIF"}, layout=layout)
    assert (queued.status_code, queued.json()["status"]) == (202, "queued")
    run_imports()
    done = client.get(f"/api/v1/imports/{queued.json()['id']}/").json()
    assert (done["status"], done["outcome"]["samples"]) == ("succeeded", 8)
    assert done["outcome"]["skipped"][0]["file"] == "photo.jpg"
    assert client.get(f"/api/v1/runs/{done['health_run']}/").json()["analysis"] == "health"
    dataset = client.get(f"/api/v1/datasets/{empty.pk}/").json()
    assert (dataset["sample_count"], set(dataset["attribute_types"])) == (8, {"label", "bottle"})
    listed = client.get(f"/api/v1/datasets/{empty.pk}/imports/").json()["results"]
    assert [one["id"] for one in listed] == [done["id"]]


def test_more_files_than_django_would_take_arrive(api, owner, empty, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = settings.DATA_UPLOAD_MAX_NUMBER_FILES = 100
    answer = post(api(owner), empty, {f"mint/{i}.csv": b"%d" % i for i in range(600)})
    assert (answer.status_code, answer.json()["file_count"]) == (202, 600)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"layout": "{kind"}, "layout"),
        ({"layout": '{"rate_hz": -1}'}, "rate_hz"),
        ({"array": "first"}, "array"),
        ({"layuot": "{}"}, "layuot"),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_kept(api, owner, empty, fields, field):
    answer = post(api(owner), empty, {"nose.csv": NOSE}, **fields)
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, field)
    assert not Import.objects.exists()
    assert not Blob.objects.exists()


def test_json_and_too_much_are_refused(api, owner, empty, monkeypatch):
    as_json = api(owner).post(f"/api/v1/datasets/{empty.pk}/imports/", {}, format="json")
    assert "multipart/form-data" in as_json.json()["error"]["message"]
    monkeypatch.setattr(limits, "FILES", 3)
    assert post(api(owner), empty, recordings()).status_code == 413


def test_a_preview_stores_nothing_and_reports_a_wrong_layout(api, owner, empty):
    seen = post(api(owner), empty, recordings(), "preview/").json()
    assert (seen["samples"], seen["attributes"]["label"]) == (8, {"mint": 4, "rose": 4})
    wrong = post(api(owner), empty, recordings(), "preview/", layout='{"ambient": ["RH"]}').json()
    assert wrong["error_field"] == "ambient"
    assert not Blob.objects.exists()


def test_a_cancelled_import_stores_nothing_and_can_be_deleted(api, owner, empty):
    client = api(owner)
    address = f"/api/v1/imports/{post(client, empty, recordings()).json()['id']}/"
    assert client.delete(address).status_code == 409
    assert client.post(address + "cancel/").json()["status"] == "cancelled"
    run_imports()
    assert client.get(f"/api/v1/datasets/{empty.pk}/").json()["sample_count"] == 0
    assert client.delete(address).status_code == 204
    assert not Blob.objects.exists()


def test_the_originals_come_back_byte_for_byte(api, viewer, bring):
    files = {"mint/é.csv": curve(1), "big.bin": bytes(range(256)) * 9_000}
    answer = api(viewer).get(f"/api/v1/imports/{bring(files).pk}/originals/")
    with zipfile.ZipFile(io.BytesIO(answer.getvalue())) as zipped:
        assert {name: zipped.read(name) for name in zipped.namelist()} == files


def test_an_exported_dataset_is_imported_again(api, viewer, outsider, dataset):
    exported = api(viewer).get(f"/api/v1/datasets/{dataset.pk}/archive/")
    assert exported["Content-Type"] == "application/zip"
    theirs = create_dataset(outsider, "Copy")
    post(api(outsider), theirs, {"odors.osmia.zip": exported.getvalue()})
    run_imports()
    assert api(outsider).get(f"/api/v1/datasets/{theirs.pk}/").json()["sample_count"] == 18


def test_a_viewer_only_reads_and_an_outsider_finds_nothing(api, viewer, outsider, empty, bring):
    address = f"/api/v1/imports/{bring({'nose.csv': NOSE}).pk}/"
    for who, reading, writing in ((viewer, 200, 403), (outsider, 404, 404)):
        client = api(who)
        for path in (address, address + "originals/", f"/api/v1/datasets/{empty.pk}/archive/"):
            assert client.get(path).status_code == reading
        assert post(client, empty, {"a.csv": NOSE}).status_code == writing
        assert post(client, empty, {"a.csv": NOSE}, "preview/").status_code == writing
        assert client.post(address + "cancel/").status_code == writing
        assert client.delete(address).status_code == writing
