"""Fewer points for the same picture."""

from collections.abc import Sequence

import numpy as np


def thin(seconds: np.ndarray, values: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Times and values, both `[reading][channel]`, of at most `most` readings.

    Keeps evenly spaced readings, and each channel's lowest and highest. Keeping the extremes of
    every stretch instead would draw plain noise as a wave.
    """
    count, channels = values.shape
    if count <= most:
        return np.broadcast_to(seconds[:, None], values.shape), values
    spaced = np.linspace(0, count - 1, most - 2).round().astype(int)
    missing = np.isnan(values)
    lowest = np.where(missing, np.inf, values).argmin(axis=0)
    highest = np.where(missing, -np.inf, values).argmax(axis=0)
    kept = np.sort(np.vstack([np.tile(spaced[:, None], channels), lowest, highest]), axis=0)
    return seconds[kept], np.take_along_axis(values, kept, axis=0)


def joined(lines: Sequence[np.ndarray]) -> np.ndarray:
    """Lines end to end with a gap after each. Single precision halves their JSON."""
    return np.concatenate([np.append(line, np.nan) for line in lines]).astype(np.float32)
