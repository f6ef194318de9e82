"""Picks a few of many things, evenly from the first to the last."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from osmia.readers.sources import Source

Item = TypeVar("Item")


def spread(items: Sequence[Item], most: int) -> list[Item]:
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[place] for place in places.round().astype(int)]


def spread_within(sources: Sequence[Source], most_files: int, most_bytes: int) -> list[Source]:
    average = sum(source.size for source in sources) // max(len(sources), 1)
    return spread(sources, min(most_files, most_bytes // (average + 1) + 1))
