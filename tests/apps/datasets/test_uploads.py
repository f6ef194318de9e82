import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from apps.arrays.definitions import create_array
from apps.arrays.models import Array
from apps.datasets.datasets import create_dataset
from apps.datasets.models import Measurement

CURVE = {
    "sample": "S1",
    "channels": ["a", "b"],
    "rate_hz": 2,
    "values": [[1, 2.5], [3, 4]],
    "attributes": {"label": "mint", "ppm": 5.0},
}
TONGUE = {"name": "Tongue", "kind": "vector", "channels": [{"name": "sour"}]}


@pytest.fixture
def dataset(owner):
    return create_dataset(owner, "Bench")


@pytest.fixture
def client(api, member):
    return api(member)


@pytest.fixture
def post(client, dataset):
    def post_measurement(key="", **changes):
        url = f"/api/v1/datasets/{dataset.pk}/measurements/"
        return client.post(url, CURVE | changes, headers={"Idempotency-Key": key})

    return post_measurement


@pytest.fixture
def post_csv(client, dataset):
    url = f"/api/v1/datasets/{dataset.pk}/measurements/"
    return lambda text, query="": client.generic("POST", f"{url}?{query}", text, "text/csv")


def read_back(client, response):
    assert response.status_code == 201, response.json()
    return client.get(f"/api/v1/measurements/{response.json()['id']}/").json()


def test_the_first_upload_defines_the_array_and_later_ones_follow_it_by_name(client, post, dataset):
    assert read_back(client, post())["values"] == CURVE["values"]
    second = read_back(client, post(sample="S2", channels=["b", "a"], rate_hz=None))
    assert (second["values"], second["rate_hz"]) == ([[2.5, 1], [4, 3]], 2)
    shown = client.get(f"/api/v1/datasets/{dataset.pk}/").json()
    assert shown["sample_count"] == 2
    assert shown["attribute_types"] == {"label": "text", "ppm": "number"}


@pytest.mark.parametrize("key", ["", "reading-1"])
@pytest.mark.parametrize("sample", ["", "S1"])
def test_a_repeat_succeeds_and_stores_nothing(post, key, sample):
    first, second = post(key, sample=sample), post(key, sample=sample)
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json() == second.json()
    assert Measurement.objects.count() == 1


@pytest.mark.parametrize(
    ("key", "changes"),
    [
        ("k", {"sample": "S2"}),
        ("k", {"attributes": {"label": "mint"}}),
        ("", {"values": [[0, 0], [0, 0]]}),
        ("", {"attributes": {"label": "rose"}}),
    ],
)
def test_another_body_under_the_same_key_is_a_conflict(post, key, changes):
    post(key)
    assert post(key, **changes).status_code == 409
    assert Measurement.objects.count() == 1


def test_a_late_retry_undoes_neither_a_relabelling_nor_a_deletion(client, post):
    url = f"/api/v1/samples/{post('k').json()['sample_id']}/"
    client.patch(url, {"attributes": {"label": "rose"}})
    assert post("k").status_code == 200
    assert client.get(url).json()["attributes"]["label"] == "rose"
    client.delete(url)
    assert post("k").status_code == 200
    assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"values": [[1, "1.5"]]}, "Reading 1 has something other than a number for b"),
        ({"values": [[1, 2], [True, 2]]}, "Reading 2 has something other than a number for a"),
        ({"values": [[1, 2], [3, None]]}, "Reading 2 has no number for b"),
        ({"values": [[1, 2], [3]]}, "Reading 2 must be a list of 2"),
        ({"values": [[1, 2], 3]}, "Reading 2 must be a list of 2"),
        ({"values": [[[1], [2]]]}, "other than a number"),
        ({"values": []}, "Send a list"),
        ({"values": [1, 2]}, "is a vector, but the array Bench takes curves"),
        ({"channels": ["a", "c"]}, "lacks b; it has the unknown c"),
        ({"channels": ["a", "a"]}, "a is repeated"),
        ({"rate_hz": 0}, "rate_hz"),
        ({"rate_hz": "2"}, "rate_hz"),
        ({"times": [1, 0]}, "never falling"),
        ({"time": "yesterday"}, "Write it like"),
        ({"attributes": {"label": ["mint"]}}, "attributes.label: "),
        ({"attributes": {"label": "a\0"}}, "not text"),
        ({"sample": "k" * 501}, "at most 500"),
        ({"sample": ["S1"]}, "sample: "),
        ({"lable": "mint"}, "lable"),
    ],
)
def test_a_bad_recording_is_refused_by_name(post, changes, complaint):
    post(sample="first")
    response = post(**changes)
    assert response.status_code == 400
    assert complaint in response.json()["error"]["message"]
    assert Measurement.objects.count() == 1


def test_a_reading_of_the_room_is_not_taken_for_a_sensor(post):
    post(channels=["MQ-3", "humidity"])
    assert Array.objects.get().definition.ambient == [1]


def test_a_refused_first_upload_leaves_no_array(post):
    assert post(rate_hz=None).json()["error"]["field"] == "rate_hz"
    assert not Array.objects.exists()


def test_gaps_and_uneven_times_are_kept_when_declared(client, post):
    response = post(values=[[1, None], [3, 4]], allow_missing=True, times=[10, 10.7], rate_hz=None)
    stored = read_back(client, response)
    assert stored["values"] == [[1, None], [3, 4]]
    assert stored["times"] == pytest.approx([0, 0.7])


def test_a_second_array_joins_the_sample_if_it_is_the_teams(client, post, owner, outsider):
    sample = post().json()["sample_id"]
    tongue = {"channels": ["sour"], "values": [0.3], "attributes": {"ph": 3}}
    assert post(array=create_array(outsider, TONGUE).pk, **tongue).status_code == 404
    assert post(array=create_array(owner, TONGUE).pk, **tongue).json()["sample_id"] == sample
    shown = client.get(f"/api/v1/samples/{sample}/").json()
    assert len(shown["measurements"]) == 2
    assert shown["attributes"] == {"label": "mint", "ppm": "5", "ph": "3"}


@pytest.mark.parametrize("text", ["a,b\n1,2.5\n3,4\n", "b;a\r\n2,5;1\r\n4;3\r\n\r\n"])
def test_csv_is_the_same_measurement_as_json(post, post_csv, text):
    first = post()
    again = post_csv(text, "sample=S1&rate_hz=2&attribute.label=mint")
    assert (again.status_code, again.json()) == (200, first.json())


def test_csv_takes_its_timing_from_a_time_column(client, post_csv):
    stored = read_back(client, post_csv("time_s,a,b\n0,1,2\n0.5,3,4\n1,5,7\n"))
    assert (stored["channels"], stored["times"]) == (["a", "b"], [0, 0.5, 1])


def test_one_row_of_csv_is_a_vector(client, post_csv):
    stored = read_back(client, post_csv("sample,label,a,b\nS9,mint,1.5,2\n"))
    assert (stored["sample"], stored["values"]) == ("S9", [1.5, 2])


@pytest.mark.parametrize(
    "text", ["", "a,b\n", "a,b\n1,2\n3,x\n5,6\n", "a,b\n1,2\n3,4\n5", "a,b\n1,\n3,4\n5,6\n"]
)
def test_damaged_csv_is_refused_whole(post_csv, text):
    assert post_csv(text, "rate_hz=1").status_code == 400
    assert not Measurement.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_racing_uploads_store_each_measurement_once_on_one_array(api, member, dataset):
    clients, start = [api(member) for _ in range(8)], threading.Barrier(8)

    def upload(n):
        start.wait()
        try:
            url = f"/api/v1/datasets/{dataset.pk}/measurements/"
            headers = {"Idempotency-Key": f"key-{n % 2}"}
            return clients[n].post(url, CURVE | {"sample": n % 2}, headers=headers).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(upload, range(8))) == [200] * 6 + [201] * 2
    dataset.refresh_from_db()
    assert (dataset.sample_count, Measurement.objects.count(), Array.objects.count()) == (2, 2, 1)


@pytest.mark.parametrize(
    "clock", [{"time": "0001-01-01T00:00:00+01:00"}, {"times": [-1e308, 1e308]}, {"rate_hz": 1e300}]
)
def test_a_clock_that_cannot_be_right_is_refused_before_it_spoils_every_run(post, clock):
    assert post(**clock).json()["error"]["field"] in clock
    assert not Measurement.objects.exists()
