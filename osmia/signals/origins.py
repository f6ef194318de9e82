"""Where each column of a feature table comes from."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from osmia.data import SensorArray


@dataclass(frozen=True)
class Origins:
    """Texts, one a column: its array, its sensor, and its own name."""

    arrays: np.ndarray
    sensors: np.ndarray
    names: np.ndarray

    @property
    def array_names(self) -> list[str]:
        return list(dict.fromkeys(self.arrays.tolist()))

    @property
    def sensor_names(self) -> list[str]:
        return list(dict.fromkeys(self.sensors.tolist()))

    def take(self, columns: np.ndarray) -> "Origins":
        return Origins(self.arrays[columns], self.sensors[columns], self.names[columns])


def sensor_names(arrays: Mapping[str, SensorArray], per_sensor: int = 1) -> dict[str, list[str]]:
    """Each array's sensor for each channel. Where arrays share a name, all get their array's.

    In a table of ready-made features, `per_sensor` neighbouring channels make one sensor.
    """
    names = {title: array.names for title, array in arrays.items()}
    for title, array in arrays.items():
        if array.kind == "vector" and per_sensor > 1:
            own, channels = names[title], array.sensors
            for run in (channels[i : i + per_sensor] for i in range(0, len(channels), per_sensor)):
                name = f"{own[run[0]]}–{own[run[-1]]}" if len(run) > 1 else own[run[0]]
                for channel in run:
                    own[channel] = name
    distinct = [set(own) for own in names.values()]
    if len(set().union(*distinct)) == sum(map(len, distinct)):
        return names
    return {array: [f"{array}: {name}" for name in own] for array, own in names.items()}
