"""A sensor's figures of merit."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import stats

from osmia.calibration.curve import Curve, Shape, fit_curve

FEWEST_BLANKS = 3
FEWEST_CONCENTRATIONS = 3
# Standard deviations of the blanks, as in the ICH's guideline Q2.
DETECTION, QUANTIFICATION = 3.3, 10.0


@dataclass(frozen=True)
class Merit:
    """Limits are concentrations; `lod_low` and `lod_high` span 95 % of what the blanks allow."""

    curve: Curve
    lowest: float
    highest: float
    middle: float
    blanks: int
    repeatability: float | None = None
    lod: float | None = None
    lod_low: float | None = None
    lod_high: float | None = None
    loq: float | None = None
    misses_blanks: bool = False

    @property
    def sensitivity(self) -> float:
        """The slope at the middle standard, since that of a power law changes."""
        return self.curve.slope(self.middle)


def figures_of_merit(concentration: np.ndarray, response: np.ndarray, shape: Shape) -> Merit | None:
    """Blanks have concentration 0. None if there are readings at too few concentrations."""
    read = np.isfinite(response)
    concentration, response = concentration[read], response[read]
    levels = np.unique(concentration)
    if len(levels) < FEWEST_CONCENTRATIONS:
        return None
    curve = fit_curve(concentration, response, shape)
    standards, blanks = levels[levels > 0], response[concentration == 0]
    span = (float(standards[0]), float(standards[-1]), float(standards[len(standards) // 2]))
    merit = Merit(curve, *span, len(blanks))
    if not curve.responds:
        return merit

    if len(blanks) >= FEWEST_BLANKS and np.ptp(blanks) > 0:
        noise, freedom = float(blanks.std(ddof=1)), len(blanks) - 1
        low, high = np.sqrt(freedom / stats.chi2.ppf([0.975, 0.025], freedom)).tolist()
        merit = replace(
            merit,
            lod=curve.reaching(DETECTION * noise),
            lod_low=curve.reaching(DETECTION * noise * low),
            lod_high=curve.reaching(DETECTION * noise * high),
            loq=curve.reaching(QUANTIFICATION * noise),
            misses_blanks=bool(abs(curve.offset - blanks.mean()) > DETECTION * noise),
        )
    # Below the limit of quantification, a relative spread says only how small the response is.
    counts = (concentration > 0) & (concentration >= min(merit.loq or 0, merit.highest))
    net = response[counts] - (blanks.mean() if len(blanks) else 0)
    return replace(merit, repeatability=_pooled_relative_spread(concentration[counts], net))


def _pooled_relative_spread(concentration: np.ndarray, net: np.ndarray) -> float | None:
    _, level, counts = np.unique(concentration, return_inverse=True, return_counts=True)
    means = (np.bincount(level, net) / counts)[level]
    freedom = len(net) - len(counts)
    if not freedom or not means.all():
        return None
    return float(np.sqrt(np.sum((net / means - 1) ** 2) / freedom))
