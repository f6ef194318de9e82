from dataclasses import replace

import numpy as np
import pytest

from osmia.analyses import analyze, build_report
from osmia.analyses.comparison import compare
from osmia.analyses.fusion.verdict import gain_verdict
from osmia.data import Block, Samples
from osmia.errors import InputError
from osmia.report.html import render_document
from osmia.result import Result
from osmia.simulate import experiment, honey_study

ONCE = {"folds": 3, "repeats": 1}
LEVELS = ["low", "intermediate", "components", "high"]
Y = np.arange(72) % 4


def fuse(samples, **spec):
    return analyze(samples, {"analysis": "fusion", "validation": ONCE, **spec})


def joined(attributes, **tables):
    """One array for each keyword. Their channels have the same names: 1, 2, ..."""
    each = {name: Samples.from_matrix(table, **attributes) for name, table in tables.items()}
    blocks = {name: own.blocks["array"] for name, own in each.items()}
    named = {n: replace(b, array=b.array.model_copy(update={"name": n})) for n, b in blocks.items()}
    return replace(next(iter(each.values())), blocks=named)


def seeing(*signals, sensors=4, seed=0):
    X = np.random.default_rng(seed).normal(size=(len(Y), sensors))
    for column, signal in enumerate(signals):
        X[:, column] += 7 * signal
    return X


def halves():
    return joined({"label": Y}, nose=seeing(Y % 2), tongue=seeing(Y // 2, seed=1))


def accuracies(result, kind):
    return [row["accuracy"] for row in result.rows("contenders") if row["kind"] == kind]


@pytest.fixture(scope="module")
def honey():
    return fuse(honey_study())


def test_where_each_instrument_sees_half_every_level_beats_both(honey):
    assert min(accuracies(honey, "level")) > max(accuracies(honey, "alone")) + 0.1
    assert honey.summary.startswith("Fusion is worth it")
    assert honey.metrics["gain_p"] < 0.01
    assert honey.metrics["clean_air_accuracy"] < 0.35


def test_the_page_shows_each_instrument_and_level(honey):
    page = render_document(build_report(Result.from_bytes(honey.to_bytes())), "Honey")
    for name in (
        "Simulated 32-sensor nose alone",
        "Low level",
        "Intermediate, by PCA",
        "High level",
    ):
        assert name in page


@pytest.mark.parametrize("level", LEVELS)
def test_a_stored_model_of_each_level_predicts_from_curves_and_vectors(level):
    samples = honey_study(jars=8)
    first = np.array([int(jar.split()[1]) <= 30 for jar in samples.texts("jar")])
    result = fuse(
        samples.take(np.flatnonzero(first)), levels=[level], features={"kinds": ["extreme"]}
    )
    model = Result.from_bytes(result.to_bytes(), with_model=True).model
    new = samples.take(np.flatnonzero(~first))
    assert np.array_equal(model.predict_proba(new), result.model.predict_proba(new))
    assert model.predict_proba(new).sum(axis=1) == pytest.approx(1)
    assert np.mean(model.predict(new) == new.texts("label")) > 0.7


@pytest.mark.parametrize("rule", ["product", "mean"])
def test_probabilities_combine_two_halves(rule):
    assert fuse(halves(), levels=["high"], rule=rule).metrics["accuracy"] > 0.9


def test_two_good_instruments_outvote_a_blind_one():
    good = {name: seeing(Y % 2, Y // 2, seed=seed) for seed, name in enumerate(("nose", "tongue"))}
    result = fuse(joined({"label": Y}, **good, eye=seeing(seed=2)), levels=["high"], rule="vote")
    assert result.metrics["accuracy"] > 0.95


def test_an_instrument_that_adds_nothing_is_no_gain():
    result = fuse(joined({"label": Y}, nose=seeing(Y % 2, Y // 2), tongue=seeing(seed=1)))
    assert result.summary.startswith("No gain from fusion")
    assert "nose, the best alone" in result.summary
    assert build_report(result).tone == "neutral"


def test_a_method_that_suits_one_instrument_does_not_pass_for_a_gain():
    rng = np.random.default_rng(0)
    diffuse = rng.normal(size=(72, 400)) + rng.normal(0, 0.3, (4, 400))[Y]
    result = fuse(joined({"label": Y}, nose=diffuse, tongue=seeing()))
    assert result.metrics["best_alone_accuracy"] > 0.9
    assert result.summary.startswith("No gain")


def test_a_spare_third_instrument_is_named():
    arrays = {"nose": seeing(Y % 2), "tongue": seeing(Y // 2, seed=1), "eye": seeing(seed=2)}
    result = fuse(joined({"label": Y}, **arrays), levels=["low", "high"])
    assert result.summary.endswith("Leaving out eye makes no clear difference.")


@pytest.mark.parametrize("replicates", [1, 3])
def test_noise_scores_at_chance_at_every_level(replicates):
    rng, specimen = np.random.default_rng(0), np.repeat(np.arange(60), replicates)
    nose, tongue = (
        rng.normal(size=(60, width))[specimen] + rng.normal(0, 0.01, (len(specimen), width))
        for width in (60, 10)
    )
    result = fuse(joined({"label": specimen % 3, "specimen": specimen}, nose=nose, tongue=tongue))
    assert max(result.tables["contenders"]["accuracy"]) < 0.48
    assert result.summary.startswith("No better than chance")
    assert "worth it" not in result.summary


def test_a_wide_instrument_does_not_swamp_a_narrow_one():
    samples = joined({"label": Y}, narrow=seeing(Y % 2, Y // 2), wide=seeing(sensors=500, seed=1))
    assert min(accuracies(fuse(samples), "level")) > 0.9
    assert analyze(samples, {"validation": ONCE}).metrics["accuracy"] > 0.95
    assert analyze(samples, {"recipe": "svm", "validation": ONCE}).metrics["accuracy"] < 0.7


def test_auto_quantifies_from_a_narrow_instrument_beside_a_wide_one():
    samples = joined({"amount": Y}, narrow=seeing(Y), wide=seeing(sensors=500, seed=1))
    spec = {"analysis": "quantification", "target": "amount", "validation": ONCE}
    assert analyze(samples, spec).metrics["r2"] > 0.9


def test_samples_that_lack_an_instrument_are_counted_and_never_guessed_at():
    whole = halves()
    tongue = whole.blocks["tongue"]
    gappy = Block(tongue.array, [None] * 3 + tongue.measurements[3:])
    samples = replace(whole, blocks=whole.blocks | {"tongue": gappy})
    result = fuse(samples, levels=["low"])
    assert result.metrics["samples_lacking_an_array"] == 3
    assert result.tables["instruments"]["lacking"] == [[], ["1", "2", "3"]]
    assert "no reading on tongue: 3 samples" in " ".join(f.message for f in result.findings)
    with pytest.raises(InputError, match="none on tongue for 1, 2 and 3"):
        result.model.predict(samples)
    with pytest.raises(InputError, match="none on tongue"):
        result.model.predict(replace(whole, blocks={"nose": whole.blocks["nose"]}))


def test_sensors_of_the_same_name_on_two_arrays_stay_apart():
    result = analyze(halves(), {"analysis": "selection", "validation": ONCE})
    assert set(result.details["needed"]) == {"nose: 1", "tongue: 1"}


def test_it_is_compared_with_a_classification_on_the_same_folds():
    alone = analyze(halves(), {"recipe": "lda", "arrays": ["nose"], "validation": ONCE})
    answer = compare({"Fused": fuse(halves(), levels=["low"]), "Nose": alone}).answer
    assert "Fused predicts label clearly better than Nose" in answer


def test_one_array_is_refused_with_the_way_out():
    with pytest.raises(InputError, match=r"two arrays or more.*same sample names"):
        fuse(experiment(kind="vector"))


def test_a_lead_over_one_instrument_only_is_no_clear_gain():
    rows = [
        {"kind": "fused", "accuracy": 0.9},
        {"kind": "alone", "accuracy": 0.5, "gain": 0.4, "p": 0.001},
        {"kind": "alone", "accuracy": 0.85, "gain": 0.05, "p": 0.2},
    ]
    said = gain_verdict(["nose", "tongue"], rows)
    assert (said.gains, said.p) == (False, 0.2)
    assert said.finding.message.startswith("No clear gain")
