"""Whether files belong on the array or in the dataset that they are meant for."""

from collections.abc import Sequence, Set

from apps.arrays.models import Array
from osmia.data import SensorArray
from osmia.errors import InputError
from osmia.readers import Layout, Reading, preview


def check_fits(array: Array, given: SensorArray, file: str) -> None:
    if misfit := _misfit(array.definition, given):
        raise InputError(f"{file}: {misfit}", field="array")


def check_left_out(
    arrays: Sequence[Array], reading: Reading, stored: Set[str], layout: Layout
) -> None:
    """Reading passes over a file unlike the rest. Where the array is known, that stops them all."""
    left_out = {problem.file for problem in reading.problems} - stored
    if not (arrays and left_out):
        return
    alone = layout.model_copy(update={"path": None, "kind": reading.layout.kind})
    for source in (source for source in reading.survey.sources if source.path in left_out):
        for given in preview([source], alone).arrays:
            check_fits(_nearest(arrays, given), given, source.path)


def unrelated_error(arrays: Sequence[Array], given: SensorArray, file: str) -> InputError:
    """For files with channels of their own that share no key with the dataset's samples."""
    nearest = _nearest(arrays, given)
    return InputError(
        f"{file}: {_misfit(nearest.definition, given)} It is no second instrument either, as no "
        "sample key is one of the dataset's. Correct the columns or the key; or, to store these "
        "files beside the others all the same, choose a new array.",
        field="array",
    )


def _nearest(arrays: Sequence[Array], given: SensorArray) -> Array:
    return max(arrays, key=lambda array: len(set(array.definition.names) & set(given.names)))


def _misfit(stored: SensorArray, given: SensorArray) -> str:
    if stored.kind != given.kind:
        return f"It holds {given.kind}s, but the array {stored.name} takes {stored.kind}s."
    try:
        stored.column_order(given.names)
    except InputError as error:
        return str(error)
    return ""
