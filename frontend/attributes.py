"""A dataset's attributes and arrays, in the order in which pages offer them."""

from apps.datasets.models import Dataset
from osmia.data import natural_key


def attribute_names(dataset: Dataset) -> list[str]:
    """The likeliest target first: the label, then other texts, then numbers and times."""
    types = dataset.attribute_types

    def place(name: str) -> tuple[object, ...]:
        return name != "label", name == dataset.group, types[name] != "text", natural_key(name)

    return sorted(types, key=place)


def choices_in(dataset: Dataset) -> dict[str, list[str]]:
    """What the `x-choose` hints of a spec stand for."""
    names = attribute_names(dataset)
    return {
        "attribute": names,
        "number": [name for name in names if dataset.attribute_types[name] == "number"],
        "array": [array.name for array in dataset.arrays.all()],
    }
