from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from osmia.data import Samples
from osmia.figures.curves import MOST_CURVES, MOST_PANELS, MOST_READINGS, curves_plot, spread
from osmia.figures.style import colour
from osmia.figures.thinning import thin


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


@given(count=st.integers(1, 3_000), most=st.integers(4, 200))
def test_thinning_keeps_the_ends_and_the_peaks_in_order(count, most):
    values = noise(count, 3)
    seconds, kept = thin(np.arange(count), values, most)
    assert len(kept) <= most
    assert (np.diff(seconds, axis=0) >= 0).all()
    assert (kept == np.take_along_axis(values, seconds, axis=0)).all()
    for part in (np.min, np.max, lambda a, axis: a[[0, -1]]):
        assert (part(kept, axis=0) == part(values, axis=0)).all()


def test_a_missing_reading_hides_no_peak_when_thinning():
    values = np.zeros((1_000, 2))
    values[500], values[501, 0], values[:, 1] = np.nan, 9, np.nan
    assert np.nanmax(thin(np.arange(1_000), values, 20)[1]) == 9


def test_a_rare_class_is_shown_whole_beside_common_ones():
    labels = ["a"] * 500 + ["rare"] * 4 + ["b"] * 500
    assert Counter(labels[row] for row in spread(labels, 60)) == {"a": 28, "rare": 4, "b": 28}


def test_a_large_set_is_thinned_and_says_so():
    samples = Samples.from_matrix(noise(100, 500, 20), label=["a", "b"] * 50)
    plot = curves_plot(samples, "array", "label")
    assert len(plot["data"]) == 2 * MOST_PANELS
    assert sum(np.isfinite(trace["y"]).sum() for trace in plot["data"]) <= MOST_READINGS
    for said in (f"{MOST_CURVES} of 100 samples", f"{MOST_PANELS} of 20 channels", "thinned"):
        assert said in plot["layout"]["title"]["text"]


def test_a_class_keeps_its_colour_in_a_part_of_the_set_and_its_name_stays_text():
    samples = Samples.from_matrix(noise(2, 10, 1), label=["z<b>", "z<b>"])
    (trace,) = curves_plot(samples, "array", "label", among=["a", "b", "z<b>"])["data"]
    assert (trace["name"], trace["line"]["color"]) == ("z&lt;b&gt;", colour(2))


def test_many_numbers_are_coloured_as_ranges():
    samples = Samples.from_matrix(noise(30, 4), ppm=range(30))
    names = [trace["name"] for trace in curves_plot(samples, "array", "ppm")["data"]]
    assert (names[0], names[-1], len(names)) == ("0 to 4", "25 to 29", 6)


def test_curves_from_the_start_begin_at_zero_even_if_the_first_reading_is_missing():
    samples = Samples.from_matrix([[[np.nan], [5], [7]]])
    (trace,) = curves_plot(samples, "array", from_start=True)["data"]
    assert list(trace["y"][1:3]) == [0, 2]
