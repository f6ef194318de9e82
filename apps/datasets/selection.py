"""Finding samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, F, Func, QuerySet, TextField, Value
from django.db.models.functions import Coalesce

from apps.datasets.models import PUBLISHED, Dataset, Sample
from apps.text import check_text
from osmia import limits
from osmia.data.attributes import sorted_values
from osmia.errors import InputError


class _Lookup(Func):
    """Django's own key lookups take the name "1" for a position and the text "null" for null."""

    template = "(%(expressions)s::text)"
    arg_joiner = " ->> "
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "(SELECT value FROM json_each(%(expressions)s)"
        return self.as_sql(compiler, connection, template=template, arg_joiner=") WHERE key = ")


def attribute_value(name: str) -> Coalesce:
    """An attribute in a query on samples; empty text where it is not given."""
    lookup = _Lookup(F("attributes"), Value(check_text(name, "attribute")))
    return Coalesce(lookup, Value(""), output_field=TextField())


@dataclass(frozen=True)
class Selection:
    """Samples that meet every condition given. The attribute value "" stands for "not given"."""

    search: str = ""
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    role: str = ""
    excluded: bool | None = None
    ids: Sequence[int] | None = None
    keys: Sequence[str] | None = None


def samples_of(dataset: Dataset, selection: Selection | None = None) -> QuerySet[Sample]:
    """In natural order of key, without those in the bin or in an unfinished import."""
    samples = Sample.objects.filter(PUBLISHED, dataset=dataset, binned_at=None)
    if selection is None:
        return samples
    listed = [selection.ids or (), selection.keys or (), *selection.attributes.values()]
    if sum(map(len, listed)) > limits.LISTED or len(selection.attributes) > 50:
        raise InputError(f"A filter may list {limits.LISTED:,} values, of up to 50 attributes.")
    if selection.search:
        samples = samples.filter(key__icontains=check_text(selection.search, "search"))
    for name, values in selection.attributes.items():
        wanted = [check_text(value, "attributes") for value in values]
        samples = samples.alias(value=attribute_value(name)).filter(value__in=wanted)
    if selection.role:
        samples = samples.filter(role=check_text(selection.role, "role"))
    if selection.excluded is not None:
        samples = samples.filter(excluded=selection.excluded)
    if selection.ids is not None:
        samples = samples.filter(pk__in=[pk for pk in selection.ids if 0 < pk < 2**63])
    if selection.keys is not None:
        samples = samples.filter(key__in=[check_text(key, "keys") for key in selection.keys])
    return samples


def attribute_counts(samples: QuerySet[Sample], name: str) -> dict[str, int]:
    """How many samples have each value, in the order in which values are shown."""
    rows = samples.order_by().annotate(text=attribute_value(name)).values_list("text")
    counts = dict(rows.annotate(Count("pk")))
    return {value: counts[value] for value in sorted_values(filter(None, counts))}
