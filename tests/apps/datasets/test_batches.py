from dataclasses import replace

import numpy as np
import pytest

from apps.arrays.definitions import create_array
from apps.arrays.models import Array
from apps.datasets.batches import BatchWriter
from apps.datasets.datasets import create_dataset
from apps.datasets.loading import load_samples
from apps.datasets.models import Batch, Measurement, Sample
from apps.datasets.selection import samples_of
from apps.datasets.uploads import add_measurement
from apps.errors import Conflict, TooLarge
from apps.jobs.attempts import Attempt
from apps.jobs.kinds import do_chores
from apps.jobs.queue import enqueue
from osmia import data, limits
from osmia.errors import InputError


def vector(key, values, names="ab", array="Tongue", **attributes):
    channels = [data.Channel(name=name) for name in names]
    definition = data.SensorArray(name=array, kind="vector", channels=channels)
    return data.Record(key, definition, data.Measurement(np.array(values, float)), attributes)


def write(access, dataset, records, **options):
    with BatchWriter(access, dataset, **options) as writer:
        writer.write(records)
        writer.publish()
    return writer.counts


def loaded(dataset):
    return load_samples(dataset, samples_of(dataset))


@pytest.fixture
def empty(owner):
    return create_dataset(owner, "Empty")


def test_nothing_shows_until_all_of_it_does(owner, dataset):
    with BatchWriter(owner, dataset) as writer:
        writer.write([vector("1", [1, 2], taste="sour"), vector("new", [3, 4])])
        hidden = loaded(dataset)
        assert (len(hidden), list(hidden.blocks)) == (18, ["array"])
        assert "taste" not in hidden.attributes
        assert owner.all(Array).count() == 1
        writer.publish()
    shown = loaded(dataset)
    assert (len(shown), dataset.sample_count, list(shown.blocks)) == (19, 19, ["array", "Tongue"])
    assert (shown.attributes["taste"][0], writer.counts.joined) == ("sour", 1)


def test_a_stream_that_breaks_late_leaves_nothing(owner, empty):
    def records():
        yield from (vector(str(n), [n, 0]) for n in range(1200))
        assert Sample.objects.count() == 1000
        raise InputError("Line 1201 is damaged.")

    with pytest.raises(InputError, match="1201"):
        write(owner, empty, records())
    assert not any(model.objects.exists() for model in (Sample, Measurement, Batch, Array))


def test_what_a_killed_import_left_is_swept_but_a_running_one_is_not(owner, empty):
    attempt = Attempt.claim(enqueue(owner, "test").pk)
    writer = BatchWriter(owner, empty, attempt.job).__enter__()
    writer.write([vector("1", [1, 2])])
    do_chores()
    with pytest.raises(Conflict, match="being imported"):
        add_measurement(owner, empty, vector("1", [1, 2]))
    attempt.retry("Killed.")
    do_chores()
    assert not Sample.objects.exists()
    with pytest.raises(Conflict, match="stopped"):
        writer.publish()


def test_the_same_curves_again_are_stored_once_even_under_other_names(owner, dataset, samples):
    again = write(owner, dataset, samples.records())
    renamed = write(owner, dataset, (replace(r, key=f"copy/{r.key}") for r in samples.records()))
    assert (again.repeats, renamed.repeats, dataset.sample_count) == (18, 18, 18)
    assert Measurement.objects.count() == 18


def test_equal_vectors_of_different_samples_are_all_kept(owner, empty):
    write(owner, empty, [vector("1", [1, 2])])
    assert write(owner, empty, [vector("2", [1, 2])]).samples == 1


def test_another_measurement_under_a_stored_key_is_refused_by_name(owner, empty):
    write(owner, empty, [vector("S7", [1, 2])])
    with pytest.raises(Conflict, match="S7 already has a different measurement on Tongue"):
        write(owner, empty, [vector("S8", [0, 0]), vector("S7", [1, 3])])
    assert loaded(empty).keys == ["S7"]


def test_a_second_instrument_may_not_contradict_a_label(owner, dataset):
    with pytest.raises(Conflict, match="1 has label = lemon, not mint"):
        write(owner, dataset, [vector("1", [1, 2], label="mint")])


def test_columns_are_matched_by_name_whatever_their_order(owner, empty):
    write(owner, empty, [vector("1", [1, 2], "ab")])
    write(owner, empty, [vector("2", [20, 10], "ba", array="Other")])
    assert loaded(empty).blocks["Tongue"].measurements[1].values.tolist() == [10, 20]


def test_a_chosen_array_refuses_a_misfit_by_name(owner, empty):
    array = create_array(owner, vector("", []).array)
    with pytest.raises(InputError, match="lacks b; it has the unknown c"):
        write(owner, empty, [vector("1", [1, 2], "ac")], array=array)


def test_named_channels_find_the_teams_array_but_numbered_ones_do_not(owner):
    for name, channels in zip("WXYZ", ["ab", "ba", "12", "12"], strict=True):
        write(owner, create_dataset(owner, name), [vector("1", [1, 2], channels)])
    assert [a.name for a in owner.all(Array).order_by("pk")] == [
        "Tongue",
        "Tongue (Y)",
        "Tongue (Z)",
    ]


def test_two_arrays_with_equal_channels_in_one_import_stay_apart(owner, empty):
    records = [vector("1", [1, 2], array="Unit"), vector("1", [3, 4], array="Unit 2")]
    write(owner, empty, records)
    assert write(owner, empty, records[::-1]).repeats == 2
    assert list(loaded(empty).blocks) == ["Unit", "Unit 2"]


def test_a_later_imports_own_baseline_travels_with_its_curves(owner, dataset, samples):
    record = next(iter(samples.records()))
    array = record.array.model_copy(update={"baseline_s": 4})
    curve = replace(record.measurement, values=record.measurement.values + 1)
    write(owner, dataset, [replace(record, key="later", array=array, measurement=curve)])
    assert loaded(dataset).blocks["array"].measurements[-1].baseline_s == 4


def test_a_dataset_stops_at_its_limit(owner, empty, monkeypatch):
    monkeypatch.setattr(limits, "SAMPLES", 2)
    with pytest.raises(TooLarge):
        write(owner, empty, [vector(key, [1, 2]) for key in "abc"])
    assert not Sample.objects.exists()


def test_the_database_lists_keys_in_the_librarys_order(owner, empty):
    keys = ["S10", "s2", "S2a", "S", "S-1", "É1", "10", "9", "a b", "a/1", "S100000000000", "z"]
    write(owner, empty, [vector(key, [1, 2]) for key in keys])
    assert [sample.key for sample in samples_of(empty)] == sorted(keys, key=data.natural_key)
