from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from osmia.analyses import analyze, build_report
from osmia.data import Samples
from osmia.errors import InputError
from osmia.readers import read
from osmia.report import Figure
from osmia.report.html import render_body
from osmia.result import Result
from osmia.simulate import dilution_series
from osmia.simulate.dilutions import EXPONENT, SENSITIVITY


def calibrate(samples, **spec):
    return Result.from_bytes(analyze(samples, {"analysis": "calibration", **spec}).to_bytes())


def codes(result):
    return {finding.code for finding in result.findings}


def lines(ppm, gain=1.0, noise=0.1, **attributes):
    ppm = np.array(ppm, dtype=float)
    values = (gain * ppm)[:, None] + np.random.default_rng(0).normal(0, noise, (len(ppm), 2))
    return Samples.from_matrix(values, concentration=ppm.tolist(), **attributes)


def test_the_simulated_sensors_laws_are_recovered():
    result = calibrate(dilution_series())
    table = result.tables["calibration"]
    assert table["exponent"] == pytest.approx(EXPONENT, abs=0.04)
    assert table["gain"] == pytest.approx(SENSITIVITY, rel=0.12)
    assert table["blanks"] == [12] * 6
    assert "extrapolated below the lowest standard, 2" in result.summary


def test_a_falling_resistance_is_calibrated_as_its_conductance():
    samples = dilution_series()
    (block,) = samples.blocks.values()
    resistance = np.array([1000 / one.values[:, :6] for one in block.measurements])
    inverse = Samples.from_matrix(resistance, concentration=samples.texts("concentration"))
    assert calibrate(inverse).tables["calibration"]["exponent"] == pytest.approx(EXPONENT, abs=0.04)


def test_limits_are_multiples_of_the_blanks_spread():
    samples = lines([0] * 12 + [0.1, 1, 2, 4] * 5, gain=2)
    blanks = [one.values[0] for one in samples.blocks["array"].measurements[:12]]
    result = calibrate(samples)
    first = result.rows("calibration")[0]
    assert first["lod"] == pytest.approx(3.3 * np.std(blanks, ddof=1) / first["gain"])
    assert first["loq"] == pytest.approx(10 * np.std(blanks, ddof=1) / first["gain"])
    assert codes(result) == set()


@pytest.mark.parametrize(
    ("blanks", "noise", "code"),
    [(0, 0.1, "too-few-blanks"), (2, 0.1, "too-few-blanks"), (5, 0, "blanks-without-noise")],
)
def test_no_limit_is_made_up_without_real_blanks(blanks, noise, code):
    result = calibrate(lines([0] * blanks + [1, 2, 4] * 4, noise=noise))
    assert code in codes(result)
    assert result.metrics["lod"] is None
    assert "cannot be given" in result.summary


def test_a_limit_from_few_blanks_says_so():
    assert "few-blanks" in codes(calibrate(lines([0] * 4 + [1, 2, 4] * 4)))


def test_a_line_forced_through_a_bend_admits_that_it_misses_the_blanks():
    ppm = np.repeat([0.0, 1, 10, 100], 10)
    noisy = np.sqrt(ppm) + np.random.default_rng(0).normal(0, 0.01, len(ppm))
    samples = Samples.from_matrix(noisy[:, None], concentration=ppm.tolist())
    assert "curve-misses-blanks" in codes(calibrate(samples, curve="linear"))
    assert "curve-misses-blanks" not in codes(calibrate(samples))


def test_sensors_that_do_not_respond_get_no_limit():
    result = calibrate(lines([0, 1, 2, 4] * 10, gain=0))
    assert result.summary == "No sensor clearly follows concentration."
    assert result.metrics["lod"] is None


def test_each_gas_gets_its_own_curve_and_shares_the_air_blanks():
    gas = np.array(["air"] * 5 + ["ethanol"] * 9 + ["acetone"] * 9)
    result = calibrate(lines([0] * 5 + [1, 2, 4] * 6, np.where(gas == "ethanol", 1, 5), gas=gas))
    acetone, ethanol = result.rows("calibration")[:2]
    assert (acetone["series"], acetone["blanks"], ethanol["blanks"]) == ("acetone", 5, 5)
    assert (acetone["gain"], ethanol["gain"]) == pytest.approx((5, 1), rel=0.1)


def test_a_blank_needs_no_concentration():
    samples = dilution_series()
    named = ["air" if text == "0" else text for text in samples.texts("concentration")]
    result = calibrate(replace(samples, attributes={"concentration": named}))
    assert result.tables["calibration"]["blanks"] == [12] * 6


def test_only_figures_of_measured_points_are_raw():
    report = build_report(calibrate(dilution_series()))
    figures = [b for section in report.sections for b in section.blocks if isinstance(b, Figure)]
    assert [figure.raw for figure in figures] == [False] + [True] * 6


@pytest.mark.parametrize(
    ("ppm", "complaint"), [([1, 2] * 5, "at least 3 different"), ([-200, 1, 2, 3], "negative")]
)
def test_unusable_concentrations_are_refused(ppm, complaint):
    with pytest.raises(InputError, match=complaint):
        calibrate(lines(ppm))


@given(st.data())
def test_odd_readings_give_a_report_or_a_clear_refusal(data):
    ppm = [0, 1, 5, *data.draw(st.lists(st.sampled_from([0, 0.001, 1, 5, 1e4]), max_size=12))]
    shape = (len(ppm), *data.draw(array_shapes(max_dims=2, max_side=4)))
    readings = st.sampled_from([0.0, np.nan, 4294967295.0]) | st.floats(-9, 9, width=16)
    values = data.draw(arrays(float, shape, elements=readings))
    try:
        said = render_body(build_report(calibrate(Samples.from_matrix(values, concentration=ppm))))
    except InputError as error:
        said = str(error)
    assert "sensor" in said


def test_ethanol_has_curves_but_no_blanks(real_data):
    percent = {"C1": 1, "C2": 2.5, "C3": 5, "C4": 10, "C5": 15, "C6": 20}
    layout = {
        "path": "Ea-{concentration}_R{repeat}.txt",
        "map": {"concentration": percent},
        "rate_hz": 18.5,
        "ambient": [1, 2],
    }
    result = calibrate(read([real_data / "ethanol"], layout))
    assert result.tables["calibration"]["responds"] == [True] * 6
    assert result.metrics["r2"] > 0.9
    assert "too-few-blanks" in codes(result)


def test_the_compounds_of_two_units_are_parted_unasked(real_data):
    samples = read([real_data / "two-units" / "MS_1_calibration_data.csv"], keep=["Conc_ppm"])
    result = calibrate(samples, target="Conc_ppm")
    assert result.details["by"] == ["Compound"]
    assert min(result.tables["calibration"]["r2"]) > 0.9
    assert "blanks-without-noise" in codes(result)
