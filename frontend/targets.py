"""What a dataset is most likely about, so that one button can analyse it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count

from apps.datasets.models import PUBLISHED, Dataset, Measurement
from apps.datasets.selection import attribute_counts, samples_of
from frontend.attributes import attribute_names
from osmia.analyses import NAMES, get_analysis

# Class codes run 1, 2, 3 with a gap or two; levels such as 10, 50, 100 lie much further apart.
_WIDEST_STEP_OF_CODES = 3
_MOST_CODES = 50
_BOOKKEEPING = ("file", "repeat", "day")


@dataclass(frozen=True)
class Target:
    """An attribute, and the first analysis that predicts its kind: classes or a quantity."""

    name: str
    analysis: str
    is_default: bool


def likely_targets(dataset: Dataset) -> Iterator[Target]:
    """The attributes that could be predicted, the likeliest first."""
    offers = _analyses_by_kind()
    usual = [name for _, defaults in offers.values() for name in defaults]
    samples = samples_of(dataset).filter(excluded=False)
    for name in sorted(attribute_names(dataset), key=lambda name: name not in usual):
        kind = dataset.attribute_types[name]
        if kind == "time" or name == dataset.group or name in _BOOKKEEPING:
            continue
        counts = attribute_counts(samples, name)
        quantity = kind == "number" and _are_levels(list(counts))
        if quantity or 1 < len(counts) < sum(counts.values()):
            analysis, defaults = offers["number" if quantity else "attribute"]
            yield Target(name, analysis, name in defaults)


def array_to_start_with(dataset: Dataset) -> str | None:
    """The fullest array, if no sample was measured on all of them together."""
    if (arrays := dataset.arrays.count()) < 2:
        return None
    usable = samples_of(dataset).filter(excluded=False)
    measured = Measurement.objects.filter(PUBLISHED, dataset=dataset, sample__in=usable)
    if measured.values("sample").annotate(count=Count("pk")).filter(count=arrays).exists():
        return None
    fullest = measured.values_list("array_id").annotate(count=Count("pk")).order_by("-count")
    return next((dataset.arrays.get(pk=pk).name for pk, _ in fullest[:1]), None)


def _analyses_by_kind() -> dict[str, tuple[str, Sequence[str]]]:
    """By the `x-choose` hint of a `target`: the first analysis with it, and its default."""
    offers: dict[str, tuple[str, Sequence[str]]] = {}
    for name in NAMES:
        field = get_analysis(name).spec.model_fields.get("target")
        if field and isinstance(field.json_schema_extra, dict):
            defaults = [field.default] if isinstance(field.default, str) else field.default
            offers.setdefault(str(field.json_schema_extra.get("x-choose")), (name, defaults or ()))
    return offers


def _are_levels(values: list[str]) -> bool:
    numbers = [float(value) for value in values]
    return len(numbers) > 2 and (
        len(numbers) > _MOST_CODES
        or not all(number.is_integer() for number in numbers)
        or max(numbers) - min(numbers) > _WIDEST_STEP_OF_CODES * len(numbers)
    )
