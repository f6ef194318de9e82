import pytest

from osmia.simulate import experiment

LABELS = ["<b>x</b>", "=1+1", "mint"]


@pytest.fixture
def uploaded(own_team):
    """The path of a dataset of 18 simulated curves, whose labels look like markup and formulas."""
    dataset = own_team.api.post("datasets/", json={"name": "Odors"}).json()["id"]
    samples = experiment(classes=3, specimens=6, sensors=4)
    label_of = dict(zip(sorted(set(samples.attributes["label"])), LABELS, strict=True))
    for record in samples.records():
        body = {
            "sample": record.key,
            "attributes": {"label": label_of[record.attributes["label"]]},
            "channels": record.array.names,
            "rate_hz": 1,
            "values": record.measurement.values.tolist(),
        }
        own_team.api.post(f"datasets/{dataset}/measurements/", json=body).raise_for_status()
    return f"{own_team.path}datasets/{dataset}/"
