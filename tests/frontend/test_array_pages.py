import html
import re
import shlex

import pytest
from django.urls import reverse

from apps.arrays.definitions import create_array
from apps.arrays.models import Array, Instrument
from apps.arrays.presets import PRESETS
from apps.datasets.models import Dataset
from osmia.data import SensorArray


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_saved_as_it_is_shown(preset, visit, member):
    visit(member).send("new-array", query={"preset": preset}, **{"form.name": "Mine"})
    assert Array.objects.get().definition == PRESETS[preset].model_copy(update={"name": "Mine"})


def test_an_edit_makes_a_new_version(visit, member, dataset):
    array = dataset.arrays.get()
    page = visit(member).send("edit-array", array.pk, **{"form.channels.1.unit": "kΩ"})
    assert "version 2" in page.text
    assert Array.objects.get().definition.channels[1].unit == "kΩ"


def test_a_channel_that_has_measurements_cannot_be_removed(visit, member, dataset):
    page = visit(member).send("edit-array", dataset.arrays.get().pk, **{"form.channels": [0, 1]})
    assert "has measurements" in page.context["form"].errors["form.channels"]
    assert Array.objects.get().version == 1


@pytest.mark.parametrize("kind", ["curve", "vector"])
def test_the_request_on_a_new_instruments_page_works_as_shown(kind, visit, member):
    channels = [{"name": "it's $(odd)", "low": 5}, {"name": "kΩ", "high": -1}]
    array = create_array(member, SensorArray(name="Odd", kind=kind, channels=channels))
    page = visit(member).send("new-instrument", name="Unit 1", array=array.pk)
    command = html.unescape(re.search('id="example">([^<]+)', page.text)[1])
    _, url, *options = shlex.split(command.replace("\\\n", ""))
    headers = dict(header.split(": ") for header in options[1:-2:2])
    answer = visit().post(url, options[-1], headers.pop("Content-Type"), headers=headers)
    assert answer.status_code == 201, answer.text
    assert Dataset.objects.get(name="Unit 1").sample_count == 1
    later = visit(member).open("instrument", Instrument.objects.get().pk).text
    assert "Bearer TOKEN" in later
    assert reverse("dataset", args=["lab", Dataset.objects.get().pk]) in later


def test_an_instrument_cannot_use_the_array_of_another_team(visit, member, outsider):
    theirs = create_array(outsider, PRESETS["mq"])
    page = visit(member).send("new-instrument", name="Unit", array=theirs.pk)
    assert "array" in page.context["form"].errors
    assert not Instrument.objects.exists()
