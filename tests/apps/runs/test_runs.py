from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from apps.datasets.datasets import create_dataset
from apps.datasets.editing import edit_samples
from apps.datasets.selection import Selection
from apps.errors import Conflict
from apps.runs.models import Run
from apps.runs.runs import load_result, rerun, submit_run
from apps.runs.shares import create_share, find_share
from apps.runs.snapshots import load_snapshot, take_snapshot
from osmia.analyses import analyze
from osmia.errors import InputError
from tests.fixtures.lab import QUICK_SPEC


def test_a_run_gives_the_librarys_folds_and_predictions(api, owner, store, samples, run_jobs):
    grouped = replace(samples, group="bottle", simulated=True)
    client = api(owner)
    posted = client.post("/api/v1/runs/", {"dataset": store(grouped).pk, "spec": QUICK_SPEC})
    url = f"/api/v1/runs/{posted.json()['id']}/"
    assert (posted.status_code, posted.json()["status"]) == (202, "queued")
    assert client.get(f"{url}predictions/").status_code == 409
    run_jobs()
    expected, shown = analyze(grouped, QUICK_SPEC).to_json(), client.get(url).json()
    assert client.get(f"{url}predictions/").json()["results"] == expected.pop("predictions")
    assert {key: shown[key] for key in expected} == expected


def test_every_table_and_figure_of_a_run_can_be_fetched(api, viewer, run):
    client, url = api(viewer), f"/api/v1/runs/{run.pk}"
    tables, figures = (client.get(f"{url}/{k}/").json()["results"] for k in ("tables", "figures"))
    assert tables
    assert figures
    for table in tables:
        response = client.get(f"{url}/tables/{table['name']}/", headers={"Accept": "text/csv"})
        assert response.getvalue().count(b"\n") > 1
    for figure in figures:
        assert client.get(f"{url}/figures/{figure['name']}/").json()["data"]
    assert client.get(f"{url}/tables/nothing/").status_code == 404
    assert b"<html" in client.get(f"{url}/report/").getvalue()


def test_a_snapshot_is_shared_until_something_changes_and_then_stays_as_it_was(owner, dataset):
    before = take_snapshot(dataset)
    assert take_snapshot(dataset) == before
    edit_samples(owner, dataset, Selection(keys=["1"]), attributes={"label": "lime"})
    edit_samples(owner, dataset, Selection(keys=["2"]), excluded=True)
    old, new = load_snapshot(before), load_snapshot(take_snapshot(dataset))
    assert (len(old), old.attributes["label"][0]) == (18, "lemon")
    assert (len(new), new.attributes["label"][0]) == (17, "lime")
    assert load_snapshot(before, keys=["10", "2"]).keys == ["2", "10"]


def test_times_with_and_without_a_zone_can_be_compared(owner, dataset):
    edit_samples(owner, dataset, Selection(), time="2026-01-01T12:00:00+02:00")
    assert load_snapshot(take_snapshot(dataset)).times[0] == datetime(2026, 1, 1, 10, tzinfo=UTC)
    edit_samples(owner, dataset, Selection(keys=["1"]), time="2026-01-01T09:00")
    assert [time.hour for time in sorted(load_snapshot(take_snapshot(dataset)).times)[:2]] == [
        9,
        10,
    ]


def test_a_rerun_repeats_the_result_unless_it_asks_for_todays_data(owner, dataset, run, run_jobs):
    edit_samples(owner, dataset, Selection(attributes={"label": ["rose"]}), excluded=True)
    same, latest = rerun(owner, run), rerun(owner, run, latest=True)
    run_jobs()
    same.refresh_from_db()
    assert load_result(same).tables == load_result(run).tables
    assert latest.snapshot.sample_count == 12


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ({"analysis": "magic"}, "analysis"),
        ({"validation": {"folds": 0}}, "validation.folds"),
        ({"target": "odor"}, "no attribute odor"),
        ({"target": "a\0"}, "not text"),
        ([], "JSON object"),
    ],
)
def test_a_wrong_spec_is_refused_before_anything_is_stored(owner, dataset, spec, complaint):
    with pytest.raises(InputError, match=complaint):
        submit_run(owner, dataset, spec)
    assert not Run.objects.exists()
    assert not dataset.snapshots.exists()


def test_an_empty_dataset_says_what_to_do(owner):
    with pytest.raises(InputError, match="Import some"):
        submit_run(owner, create_dataset(owner, "Empty"), {})


def test_samples_that_cannot_be_analysed_fail_with_the_reason(owner, dataset, run_jobs):
    run = submit_run(
        owner, dataset, QUICK_SPEC, selection=Selection(attributes={"label": ["mint"]})
    )
    run_jobs()
    run.refresh_from_db()
    assert run.job.status == "failed"
    assert "mint" in run.job.error


def test_only_a_result_can_be_shared(owner, queued_run):
    with pytest.raises(Conflict):
        create_share(owner, queued_run)


def test_a_link_hides_raw_data_by_default_and_ends_on_time(owner, run):
    share = create_share(owner, run, expires_at=timezone.now() + timedelta(days=1))
    assert not find_share(share.secret).show_raw
    run.shares.update(expires_at=timezone.now())
    with pytest.raises(Http404):
        find_share(share.secret)
    with pytest.raises(InputError, match="future"):
        create_share(owner, run, expires_at=timezone.now())


def test_links_use_the_public_address_if_there_is_one(api, owner, run, settings):
    settings.OSMIA_URL = "https://osmia.example.org"
    url = api(owner).post(f"/api/v1/runs/{run.pk}/shares/").json()["url"]
    assert url == f"https://osmia.example.org{run.shares.get().path}"


def test_a_target_that_was_imported_as_a_channel_is_called_one(owner, dataset):
    with pytest.raises(InputError, match="2 was read as a channel"):
        submit_run(owner, dataset, {"target": "2"})
