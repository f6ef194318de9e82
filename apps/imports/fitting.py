"""Whether files belong on the array or in the dataset that they are meant for."""

from collections.abc import Sequence

from apps.arrays.models import Array
from osmia.data import SensorArray
from osmia.errors import InputError


def check_fits(array: Array, given: SensorArray, file: str) -> None:
    if misfit := _misfit(array.definition, given):
        raise InputError(f"{file}: {misfit}", field="array")


def unrelated_error(arrays: Sequence[Array], given: SensorArray, file: str) -> InputError:
    """For files with channels of their own that share no key with the dataset's samples."""
    nearest = max(arrays, key=lambda array: len(set(array.definition.names) & set(given.names)))
    return InputError(
        f"{file}: {_misfit(nearest.definition, given)} It is no second instrument either, as no "
        "sample key is one of the dataset's. Correct the columns or the key; or, to store these "
        "files beside the others all the same, choose a new array.",
        field="array",
    )


def _misfit(stored: SensorArray, given: SensorArray) -> str:
    if stored.kind != given.kind:
        return f"It holds {given.kind}s, but the array {stored.name} takes {stored.kind}s."
    try:
        stored.column_order(given.names)
    except InputError as error:
        return str(error)
    return ""
