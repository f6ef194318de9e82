import pytest

from apps.arrays.definitions import create_array, revise_array
from apps.arrays.instruments import create_instrument, replace_token
from apps.arrays.presets import PRESETS
from apps.bin.binning import move_to_bin
from apps.errors import Conflict
from apps.runs.snapshots import load_snapshot, take_snapshot
from osmia.readers import read


def test_every_preset_can_be_posted_as_it_is_listed(api, member):
    client = api(member)
    for definition in client.get("/api/v1/arrays/presets/").json().values():
        assert client.post("/api/v1/arrays/", definition).json()["definition"] == definition
    assert client.get("/api/v1/arrays/").json()["count"] == len(PRESETS)


@pytest.mark.parametrize(
    ("preset", "export"),
    [
        ("cyranose", "cyranose/lavender/lavender-8.csv"),
        ("smell-inspector", "smell-inspector/RedBull_2.csv"),
        ("bme688", "bme-specimen/ethanol_4_1_4.bmespecimen"),
        ("pen3", "magnolia/magnolia_electronic_nose.csv"),
    ],
)
def test_a_preset_has_the_channels_of_its_instruments_files(real_data, preset, export):
    [block] = read(real_data / export).blocks.values()
    roles = {channel.name: channel.role for channel in PRESETS[preset].channels}
    assert roles == {channel.name: channel.role for channel in block.array.channels}


def test_names_are_unique_within_a_team_only(owner, outsider):
    create_array(owner, PRESETS["mq"])
    create_array(outsider, PRESETS["mq"])
    with pytest.raises(Conflict, match="already an array"):
        create_array(owner, PRESETS["mq"])


def test_a_change_makes_a_version_that_only_later_runs_see(owner, dataset):
    array, before = dataset.arrays.get(), take_snapshot(dataset)
    changed = array.described | {"baseline_s": 3, "channels": [{"name": n} for n in "abc"]}
    assert revise_array(owner, array, changed).version == 2
    assert revise_array(owner, array, changed).versions.count() == 2
    old, new = (load_snapshot(s).blocks["array"].array for s in (before, take_snapshot(dataset)))
    assert (old.names, old.baseline_s) == (["1", "2", "3"], None)
    assert (new.names, new.baseline_s) == (["a", "b", "c"], 3)


@pytest.mark.parametrize("names", ["12", "1234", "213"])
def test_channels_cannot_shift_under_stored_measurements(owner, dataset, names):
    array = dataset.arrays.get()
    with pytest.raises(Conflict, match="Create a new array"):
        revise_array(owner, array, array.described | {"channels": [{"name": n} for n in names]})


def test_an_instruments_token_stops_when_replaced_or_binned(api, owner, dataset):
    def upload(token):
        body = {"channels": ["1", "2", "3"], "values": [[1, 2, 3], [4, 5, 6]]}
        return api(token).post(f"/api/v1/datasets/{dataset.pk}/measurements/", body)

    instrument, first = create_instrument(owner, dataset.arrays.get(), "Unit 1")
    second = replace_token(owner, instrument)
    assert upload(first).status_code == 401
    assert upload(second).json()["instrument"] == instrument.pk
    instrument.refresh_from_db()
    assert instrument.seen_at
    move_to_bin(owner, instrument)
    assert upload(second).status_code == 401
