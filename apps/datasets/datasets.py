"""Creating and describing datasets."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction

from apps.datasets.models import Dataset
from apps.datasets.selection import attribute_counts, samples_of
from apps.errors import Conflict
from apps.teams.access import Access
from apps.teams.models import Role
from apps.text import check_text, clean_name
from osmia.data import infer_type
from osmia.errors import InputError
from osmia.findings import name_some


def create_dataset(
    access: Access, name: str, description: str = "", *, group: str = "", simulated: bool = False
) -> Dataset:
    access.require(Role.MEMBER)
    return Dataset.objects.create(
        team=access.team,
        name=clean_name(name),
        description=check_text(description, "description"),
        group=group and clean_name(group, "group"),
        simulated=simulated,
        created_by=access.user,
    )


@contextmanager
def changing(dataset: Dataset) -> Iterator[None]:
    """A transaction in which `dataset` is fresh and nobody else writes to it; then saves it."""
    with locked(dataset):
        yield
        dataset.save()


@contextmanager
def locked(dataset: Dataset) -> Iterator[None]:
    with transaction.atomic():
        try:
            dataset.refresh_from_db(from_queryset=Dataset.objects.select_for_update(no_key=True))
        except Dataset.DoesNotExist:
            raise Conflict(f"The dataset {dataset.name} has been deleted.") from None
        yield


def update_dataset(
    access: Access,
    dataset: Dataset,
    *,
    name: str | None = None,
    description: str | None = None,
    group: str | None = None,
    simulated: bool | None = None,
    attribute_types: Mapping[str, str] | None = None,
) -> None:
    """Changes only what is given. An empty `group` means that there are no replicates."""
    access.require(Role.MEMBER)
    with changing(dataset):
        if name is not None:
            dataset.name = clean_name(name)
        if description is not None:
            dataset.description = check_text(description, "description")
        if group is not None and group != dataset.group:
            dataset.group = group and check_attribute(dataset, group, "group")
        if simulated is not None:
            dataset.simulated = simulated
        for attribute, chosen in (attribute_types or {}).items():
            _set_type(dataset, check_attribute(dataset, attribute, "attribute_types"), chosen)


def check_attribute(dataset: Dataset, name: str, field: str) -> str:
    if name not in dataset.attribute_types:
        known = name_some(sorted(dataset.attribute_types), 12) or "none"
        message = f"{field}: There is no attribute {name}. The samples have: {known}."
        if any(name in array.definition.names for array in dataset.arrays.all()):
            message += (
                f" {name} was read as a channel. Import the files into a new dataset, "
                "with that column as an attribute."
            )
        raise InputError(message, field=field)
    return name


def _set_type(dataset: Dataset, name: str, chosen: str) -> None:
    field = "attribute_types"
    if chosen not in ("text", "number", "time"):
        raise InputError(f"{field}: Choose text, number or time for {name}.", field=field)
    if chosen not in ("text", dataset.attribute_types[name]):
        values = attribute_counts(samples_of(dataset), name)
        if misfits := [value for value in values if infer_type([value]) != chosen]:
            raise InputError(
                f"{name} cannot be a {chosen}: it has {name_some(misfits)}. Relabel those first.",
                field=field,
            )
    dataset.attribute_types[name] = chosen
