"""Fewer points for the same picture."""

from collections.abc import Sequence

import numpy as np


def thin(seconds: np.ndarray, values: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Times and values, both `[reading][channel]`, of at most `most` readings.

    Keeps both ends, and each channel's lowest and highest reading in every stretch between, so
    that no spike is lost.
    """
    count, channels = values.shape
    if count <= most:
        return np.broadcast_to(seconds[:, None], values.shape), values
    width = -(-count // ((most - 2) // 2))
    padded = np.pad(values, ((0, -count % width), (0, 0)), constant_values=np.nan)
    stretches = padded.reshape(-1, width, channels)
    missing = np.isnan(stretches)
    starts = np.arange(0, count, width)[:, None]
    lowest = starts + np.where(missing, np.inf, stretches).argmin(axis=1)
    highest = starts + np.where(missing, -np.inf, stretches).argmax(axis=1)
    ends = np.repeat([[0], [count - 1]], channels, axis=1)
    kept = np.sort(np.vstack([ends, lowest, highest]), axis=0)
    return seconds[kept], np.take_along_axis(values, kept, axis=0)


def joined(lines: Sequence[np.ndarray]) -> np.ndarray:
    """Lines end to end with a gap after each. Single precision halves their JSON."""
    return np.concatenate([np.append(line, np.nan) for line in lines]).astype(np.float32)
