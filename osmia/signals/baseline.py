"""Baseline correction."""

import numpy as np

from osmia.errors import InputError
from osmia.findings import name_some
from osmia.signals.features import Baseline
from osmia.signals.survey import Survey


def corrected(
    stack: np.ndarray, channels: list[int], survey: Survey, method: Baseline
) -> np.ndarray:
    """The response of `channels` in `stack[sample][channel][time]`.

    Where the array has no clean-air phase, the level is the signal and stays in.
    """
    values, positive = stack[:, channels], survey.positive[channels]
    if method in ("ratio", "fraction", "log-ratio") and not positive.all():
        names = [survey.frame.array.channels[i].name for i in np.array(channels)[~positive]]
        raise InputError(
            f"A ratio needs readings above zero, which {name_some(names)} does not have. "
            "Choose the difference from the baseline.",
            field="baseline",
        )
    if method in ("log-ratio", "automatic", "level"):
        _take_logarithm(values, positive)
    if method in ("level", "none") or not survey.has_baseline:
        return values
    seconds = survey.clean_air_s if method == "automatic" else survey.frame.baseline_s
    readings = max(survey.frame.readings_before(seconds or 0), 1)
    baseline = values[..., :readings].mean(axis=-1, keepdims=True)
    if method in ("ratio", "fraction"):
        return values / np.where(baseline > 0, baseline, np.nan) - (method == "fraction")
    values -= baseline
    return values


def _take_logarithm(values: np.ndarray, positive: np.ndarray) -> None:
    for sample, channel in np.argwhere((values.min(axis=-1) <= 0) & positive):
        curve = values[sample, channel]
        sound = np.flatnonzero(curve > 0)
        curve[:] = np.interp(np.arange(len(curve)), sound, curve[sound]) if len(sound) else np.nan
    np.log(values, out=values, where=positive[:, None])
