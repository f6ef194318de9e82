"""The main job over REST, against real servers."""

import json

import requests


def messages(result):
    """The advice may differ, as the way out is another on a server."""
    return [(finding["code"], finding["message"]) for finding in result["findings"]]


def test_from_a_folder_of_recordings_to_a_link_and_its_revocation(stack, real_data):
    api = stack.add_user("roaster", "coffee-rest").api
    dataset = api.post("datasets/", json={"name": "Coffee"}).json()["id"]
    files = sorted(path for path in (real_data / "coffee").rglob("*") if path.is_file())
    started = api.post(
        f"datasets/{dataset}/imports/",
        files=[("files", (path.name, path.read_bytes())) for path in files],
        data={"paths": [path.relative_to(real_data).as_posix() for path in files]},
    )
    assert started.status_code == 202, started.text
    assert api.wait(f"imports/{started.json()['id']}/")["status"] == "succeeded"
    assert api.get(f"datasets/{dataset}/").json()["sample_count"] == 58

    spec = {"recipe": "five-stenches", "validation": {"repeats": 2}}
    run = api.post("runs/", json={"dataset": dataset, "spec": spec}).json()["id"]
    finished = api.wait(f"runs/{run}/")
    assert finished["status"] == "succeeded", finished["error"]
    local = stack.osmia("analyze", real_data / "coffee", "--spec", json.dumps(spec), "--json")
    predictions = api.get(f"runs/{run}/predictions/?page_size=1000").json()["results"]
    assert finished["metrics"] == json.loads(local)["metrics"]
    assert messages(finished) == messages(json.loads(local))
    assert predictions == json.loads(local)["predictions"]

    share = api.post(f"runs/{run}/shares/", json={}).json()
    page = requests.get(share["url"], allow_redirects=False)
    assert page.status_code == 200
    assert "confusion" in page.text.lower()
    assert api.delete(f"shares/{share['id']}/").status_code == 204
    assert requests.get(share["url"]).status_code == 404


def test_a_microcontrollers_chunked_body_arrives_whole(stack):
    api = stack.add_user("firmware", "chunked").api
    dataset = api.post("datasets/", json={"name": "Bench"}).json()["id"]
    response = api.post(
        f"datasets/{dataset}/measurements/",
        data=iter([b'{"channels": ["a", "b"], ', b'"values": [1, 2]}']),
        headers={"Content-Type": "application/json"},
    )
    assert response.status_code == 201
    assert api.get(f"measurements/{response.json()['id']}/").json()["values"] == [1, 2]
