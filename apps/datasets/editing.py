"""Relabelling and excluding samples. Runs that were already made do not change."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import QuerySet

from apps.datasets import rows
from apps.datasets.datasets import changing
from apps.datasets.models import Dataset, Sample
from apps.datasets.selection import Selection, attribute_counts, samples_of
from apps.teams.access import Access
from apps.teams.models import Role
from apps.text import clean_name
from osmia.data import infer_type
from osmia.errors import InputError


def edit_samples(
    access: Access,
    dataset: Dataset,
    selection: Selection,
    *,
    attributes: Mapping[str, str | None] | None = None,
    role: str | None = None,
    excluded: bool | None = None,
    time: str | None = None,
) -> int:
    """Changes only what is given, and counts the samples. An empty attribute is removed."""
    access.require(Role.MEMBER)
    if role is not None and role not in Sample.Role.values:
        raise InputError("role: Choose sample, blank or reference.", field="role")
    columns = {"role": role, "excluded": excluded, "time": time and parse_time(time).isoformat()}
    columns = {name: value for name, value in columns.items() if value is not None}
    with changing(dataset):
        # Fixed first, since an edit may change what the selection matches.
        ids = list(samples_of(dataset, selection).values_list("pk", flat=True))
        names = [clean_name(name, "attributes") for name in attributes or {}]
        chosen = [name for name in names if _was_chosen_as_text(dataset, name)]
        for start in range(0, len(ids), 500):
            some = Sample.objects.filter(pk__in=ids[start : start + 500])
            if columns:
                some.update(**columns)
            if attributes:
                _relabel(some, names, rows.clean_attributes(attributes))
        for name in names:
            _infer_again(dataset, name, as_text=name in chosen)
    return len(ids)


def parse_time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise InputError("time: Write it like 2026-03-31T14:05:00.", field="time") from None
    # An unset clock gives the year 1 or 9999, which overflows when put in another zone.
    if not 1900 <= time.year < 3000:
        raise InputError(f"time: The year {time.year} cannot be right.", field="time")
    return time


def _relabel(samples: QuerySet[Sample], names: list[str], values: dict[str, str]) -> None:
    changed = list(samples)
    for sample in changed:
        sample.attributes = {k: v for k, v in sample.attributes.items() if k not in names} | values
    rows.save_details(changed)


def _was_chosen_as_text(dataset: Dataset, name: str) -> bool:
    if dataset.attribute_types.get(name) != "text":
        return False
    return infer_type(attribute_counts(samples_of(dataset), name)) != "text"


def _infer_again(dataset: Dataset, name: str, *, as_text: bool) -> None:
    dataset.attribute_types.pop(name, None)
    if values := attribute_counts(samples_of(dataset), name):
        kind = "text" if as_text else infer_type(values)
        rows.widen_types(dataset.attribute_types, [(name, kind)])
    elif dataset.group == name:
        dataset.group = ""
