"""Fits `response = offset + gain * concentration ** exponent`."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import optimize, stats

Shape = Literal["automatic", "linear", "power"]

# A power law has three parameters, so three concentrations would fit any of them perfectly.
FEWEST_FOR_POWER = 4
RISING, FALLING = (0.05, 3.0), (-2.0, -0.05)
# Noise that is there in clean air, against that which grows with the response.
NOISE_FLOORS = (100.0, 0.3, 0.1, 0.03, 0.01)


@dataclass(frozen=True)
class Curve:
    """`responds` is whether concentration explains the response beyond doubt."""

    offset: float
    gain: float
    exponent: float
    r2: float
    responds: bool

    def at(self, concentration: np.ndarray) -> np.ndarray:
        return self.offset + self.gain * concentration**self.exponent

    def slope(self, concentration: float) -> float:
        return self.gain * self.exponent * concentration ** (self.exponent - 1)

    def reaching(self, change: float) -> float:
        """The concentration that moves the response this far from clean air."""
        return (change / abs(self.gain)) ** (1 / self.exponent)


def fit_curve(concentration: np.ndarray, response: np.ndarray, shape: Shape = "automatic") -> Curve:
    """Weighted least squares. "automatic" keeps the line unless a power law is clearly better.

    Noise usually grows with the response. Unweighted, the top standard would decide the fit, and
    the low end, where the limits lie, would be wrong.
    """
    top = concentration.max()
    x, count = concentration / top, len(concentration)
    bends = shape != "linear" and len(np.unique(x)) >= FEWEST_FOR_POWER and count > 4
    weights = np.ones(count)
    for _ in range(3):
        powered = x ** _exponent(x, response, weights, bends)
        offset, gain, misfit = _line(powered, response, weights)
        weights = _weights(powered, response - offset - gain * powered, x.argmin())

    exponent = _exponent(x, response, weights, bends)
    straight, bent = (_line(x**power, response, weights)[2] for power in (1, exponent))
    if bends and shape == "automatic" and not _better(straight, bent, count - 3, 0.01):
        exponent = 1.0
    offset, gain, misfit = _line(x**exponent, response, weights)

    flat = weights @ (response - np.average(response, weights=weights)) ** 2
    total = np.sum((response - response.mean()) ** 2)
    left = np.sum((response - offset - gain * x**exponent) ** 2)
    responds = np.ptp(response) > 0 and _better(flat, misfit, count - 2 - bends, 0.001)
    r2 = 1 - left / total if total else 0.0
    return Curve(offset, float(gain / top**exponent), exponent, float(r2), bool(responds))


def _line(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple[float, float, float]:
    """Intercept, slope and weighted sum of squared residuals."""
    x_mean, y_mean = weights @ x / weights.sum(), weights @ y / weights.sum()
    dx, dy = x - x_mean, y - y_mean
    slope = (weights * dx) @ dy / ((weights * dx) @ dx)
    return float(y_mean - slope * x_mean), float(slope), float(weights @ (dy - slope * dx) ** 2)


def _exponent(x: np.ndarray, y: np.ndarray, weights: np.ndarray, bends: bool) -> float:
    """Given the exponent the rest is a straight line, so only it has to be searched for."""
    if not bends:
        return 1.0
    # A resistance falls as a negative power, which has no value in clean air.
    searches = [
        optimize.minimize_scalar(lambda power: _line(x**power, y, weights)[2], bounds=bounds)
        for bounds in ((RISING, FALLING) if x.min() > 0 else (RISING,))
    ]
    return float(min(searches, key=lambda search: search.fun).x)


def _weights(powered: np.ndarray, residuals: np.ndarray, weakest: np.intp) -> np.ndarray:
    """The likeliest mix of even noise and noise in proportion to the response."""
    strength = np.abs(powered - powered[weakest]) / np.ptp(powered)
    variances = np.square(NOISE_FLOORS)[:, None] + strength**2
    scales = np.mean(residuals**2 / variances, axis=1) + np.finfo(float).tiny
    return 1 / variances[np.argmin(np.log(scales) + np.log(variances).mean(axis=1))]


def _better(simple: float, richer: float, freedom: int, alpha: float) -> bool:
    """The F test for one more parameter."""
    return bool((simple - richer) * freedom > richer * stats.f.isf(alpha, 1, freedom))
