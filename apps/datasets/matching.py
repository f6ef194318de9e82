"""Which stored array a recording belongs to. Channels are matched by name, in any order."""

from collections.abc import Collection

from apps.arrays.models import Array
from apps.datasets.models import Dataset
from osmia.data import SensorArray


def match_array(
    dataset: Dataset, given: SensorArray, taken: Collection[Array] = ()
) -> Array | None:
    """One of the dataset's arrays with these channels, or else the team's with the same set-up."""
    own = [array for array in dataset.arrays.all() if array not in taken]
    if fitting := [array for array in own if _same_channels(array.definition, given)]:
        return min(fitting, key=lambda array: not array.name.startswith(given.name))
    # Numbered columns say nothing about the instrument that wrote them.
    if all(name.isdigit() for name in given.names):
        return None
    others = Array.objects.filter(Array.VISIBLE, team_id=dataset.team_id)
    return next((a for a in others if a not in taken and _same_setup(a.definition, given)), None)


def ambient_names(definition: SensorArray) -> set[str]:
    return {definition.channels[i].name for i in definition.ambient}


def _same_channels(stored: SensorArray, given: SensorArray) -> bool:
    return stored.kind == given.kind and set(stored.names) == set(given.names)


def _same_setup(stored: SensorArray, given: SensorArray) -> bool:
    units = {channel.name: channel.unit for channel in stored.channels}
    return (
        _same_channels(stored, given)
        and ambient_names(stored) == ambient_names(given)
        and (stored.rate_hz, stored.baseline_s) == (given.rate_hz, given.baseline_s)
        and stored.phases == given.phases
        and all(channel.unit in ("", units[channel.name]) for channel in given.channels)
    )
