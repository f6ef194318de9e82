"""Creating arrays, and changing them by adding a version."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from apps.arrays.models import Array
from apps.errors import Conflict
from apps.teams.access import Access
from apps.teams.models import Role, Team
from apps.text import check_text, clean_name
from osmia.data import SensorArray
from osmia.errors import InputError

Definition = SensorArray | Mapping[str, Any]


def parse_definition(given: Definition) -> SensorArray:
    try:
        definition = SensorArray.model_validate(given)
    except ValidationError as error:
        raise InputError.from_validation(error) from None
    for channel in definition.channels:
        check_text(channel.name + channel.unit + channel.target, "channels")
    for phase in definition.phases:
        check_text(phase.name, "phases")
    return definition.model_copy(update={"name": clean_name(definition.name)})


@transaction.atomic
def create_array(access: Access, given: Definition) -> Array:
    access.require(Role.MEMBER)
    array = draft_array(access, given)
    check_name_is_free(array, array.name)
    publish_array(array)
    return array


def draft_array(access: Access, given: Definition) -> Array:
    definition = parse_definition(given)
    described = definition.model_dump(mode="json")
    array = Array.objects.create(
        team=access.team, name=definition.name, described=described, draft=True
    )
    array.versions.create(number=1, described=described, created_by=access.user)
    return array


def publish_array(array: Array, qualifier: str = "") -> None:
    """Within a transaction. A name that is taken gains the qualifier, and then a number."""
    taken = _other_names(array)
    stem = f"{array.name[:120]} ({qualifier[:60]})" if qualifier else array.name[:180]
    if array.name in taken:
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        array.name = next(name for name in names if name not in taken)
    array.draft = False
    array.save(update_fields=["name", "draft"])
    vars(array).pop("definition", None)


@transaction.atomic
def revise_array(access: Access, array: Array, given: Definition) -> Array:
    """Later runs read all of the array's measurements by the new version; earlier runs stay.

    Only the rate is not passed on: a stored curve keeps the one that it was measured at.
    """
    access.require(Role.MEMBER)
    definition = parse_definition(given)
    check_name_is_free(array, definition.name)
    array = Array.objects.select_for_update().get(pk=array.pk)
    if definition == array.definition:
        return array
    if array.measurements.exists():
        _check_measurements_still_fit(array.definition, definition)
    array.name = definition.name
    array.described = definition.model_dump(mode="json")
    array.version += 1
    array.save()
    array.versions.create(number=array.version, described=array.described, created_by=access.user)
    del array.definition
    return array


def check_name_is_free(array: Array, name: str) -> None:
    if name in _other_names(array):
        raise Conflict(f"name: There is already an array called {name}.", field="name")


def _other_names(array: Array) -> set[str]:
    # Locking the team makes choosing a name and taking it one step.
    Team.objects.select_for_update(no_key=True).get(pk=array.team_id)
    others = Array.objects.filter(Array.VISIBLE, team_id=array.team_id).exclude(pk=array.pk)
    return set(others.values_list("name", flat=True))


def _check_measurements_still_fit(old: SensorArray, new: SensorArray) -> None:
    place = {name: i for i, name in enumerate(old.names)}
    moved = any(place.get(name, i) != i for i, name in enumerate(new.names))
    if moved or new.kind != old.kind or len(new.channels) != len(old.channels):
        raise Conflict(
            f"{old.name} has measurements, so its kind and the number and order of its channels "
            "are fixed. Create a new array for the changed instrument.",
            field="channels",
        )
