"""How long the server takes over each page of a dataset, as the dataset grows."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import requests
from timing import show, timed

from osmia.report.csv import table_csv

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.fixtures.servers import Api, Person, Stack

PAGES = {
    "Overview": "",
    "Samples": "samples/",
    "Samples of one label": "samples/?is.label=odor+1",
    "Profiles": "curves/",
    "Form for a new analysis": "new-run/",
}


def random_dataset(api: Api, count: int) -> int:
    columns = {f"S{i}": row for i, row in enumerate(np.random.default_rng(0).random((8, count)))}
    table = table_csv({"label": [f"odor {i % 6}" for i in range(count)], **columns})
    dataset: int = api.post("datasets/", json={"name": f"{count} rows"}).json()["id"]
    upload = api.post(f"datasets/{dataset}/imports/", files={"files": ("rows.csv", table)}).json()
    assert api.wait(f"imports/{upload['id']}/")["status"] == "succeeded"
    # The health check that follows an import would compete for the cores.
    for run in api.get("runs/").json()["results"]:
        api.post(f"runs/{run['id']}/cancel/")
    return dataset


def signed_in(url: str, person: Person) -> requests.Session:
    browser = requests.Session()
    browser.trust_env = False
    token = browser.get(f"{url}/sign-in/").cookies["csrftoken"]
    fields = {"username": person.name, "password": person.password, "csrfmiddlewaretoken": token}
    browser.post(f"{url}/sign-in/", fields).raise_for_status()
    return browser


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        person = stack.add_user("benchmark", "benchmark")
        browser = signed_in(stack.url, person)
        for count in (1_000, 100_000):
            root = f"{stack.url}/t/benchmark/datasets/{random_dataset(person.api, count)}/"
            for name, path in PAGES.items():
                get = partial(browser.get, root + path, allow_redirects=False)
                seconds, page = timed(get, rounds=5)
                assert page.status_code == 200, path
                show(f"{name}, {count:,} random vectors", seconds)


if __name__ == "__main__":
    main()
