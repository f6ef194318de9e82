import numpy as np
import pytest
from scipy import stats

from osmia.calibration.curve import fit_curve
from osmia.calibration.merit import figures_of_merit

PPM = np.repeat([0.0, 1, 3, 10, 30, 100], 8)


def test_a_line_with_even_noise_equals_ordinary_least_squares():
    response = 2 + 0.5 * PPM + np.tile([-1.0, 1.0], len(PPM) // 2)
    curve, line = fit_curve(PPM, response), stats.linregress(PPM, response)
    assert curve.exponent == 1
    assert (curve.offset, curve.gain, curve.r2) == pytest.approx(
        (line.intercept, line.slope, line.rvalue**2)
    )


@pytest.mark.parametrize(("gain", "exponent"), [(0.2, 0.55), (-3e-6, 0.8), (50, -0.6), (1, 1.7)])
def test_a_power_law_is_recovered(gain, exponent):
    ppm = PPM[PPM > 0]
    response = gain * ppm**exponent * np.random.default_rng(0).lognormal(0, 0.02, len(ppm))
    curve = fit_curve(ppm, response)
    assert (curve.gain, curve.exponent) == pytest.approx((gain, exponent), rel=0.06)


def test_lines_are_seldom_bent_and_noise_seldom_responds():
    noise = np.random.default_rng(0).normal(size=(100, len(PPM)))
    assert sum(fit_curve(PPM, PPM * (1 + 0.05 * e) + 0.05 * e).exponent != 1 for e in noise) <= 6
    assert sum(fit_curve(PPM, e).responds for e in noise) <= 2


def test_the_range_of_the_detection_limit_covers_the_truth():
    truth, rng, covered = (3.3 * 0.01 / 0.05) ** (1 / 0.7), np.random.default_rng(0), 0
    for _ in range(100):
        response = 0.05 * PPM**0.7 * rng.lognormal(0, 0.03, len(PPM)) + rng.normal(
            0, 0.01, len(PPM)
        )
        merit = figures_of_merit(PPM, response, "automatic")
        covered += merit.lod_low < truth < merit.lod_high
    assert covered >= 88


def test_repeatability_is_the_relative_spread_of_replicates():
    ppm = np.repeat([1.0, 2, 4], 3)
    merit = figures_of_merit(ppm, ppm * np.tile([0.9, 1, 1.1], 3), "linear")
    assert merit.repeatability == pytest.approx(0.1)
    assert merit.sensitivity == pytest.approx(1)
    assert merit.lod is None
