"""What Osmia says of data that holds no answer, and how often its intervals are right. Simulated.

python benchmarks/honesty.py [SEEDS]
"""

import sys

import numpy as np

from osmia.analyses import analyze
from osmia.analyses.comparison import compare
from osmia.data import Samples
from osmia.recipes.presets import CLASSIFICATION_PRESETS

SEEDS = range(int(sys.argv[1]) if sys.argv[1:] else 100)
TWICE = {"repeats": 2}


def specimens(seed, count, replicates, apart, start=0):
    """Three classes, `apart` on two of 20 sensors. Replicates are near copies."""
    random = np.random.default_rng([seed, start])
    jars = np.arange(count).repeat(replicates)
    values = random.normal(size=(count, 20))[jars] + 0.1 * random.normal(size=(len(jars), 20))
    values[:, :2] += apart * np.array([[0, 0], [1, 0], [0, 1]])[jars % 3]
    return Samples.from_matrix(values, label=(jars % 3).tolist(), jar=jars.tolist())


def noise(replicates):
    others = [name for name in CLASSIFICATION_PRESETS if name != "five-stenches"]
    spec = {"recipe": "five-stenches", "compare": others, "validation": {"repeats": 1, "folds": 3}}
    runs = [analyze(specimens(seed, 45, replicates, 0), spec) for seed in SEEDS[:30]]
    means = np.mean([run.tables["scores"]["fair"] for run in runs], axis=0)
    print(f"Noise x{replicates}: {len(means)} recipes score {means.min():.1%} to {means.max():.1%}")


def verdicts(replicates):
    runs = [analyze(specimens(seed, 45, replicates, 0), {"validation": TWICE}) for seed in SEEDS]
    fooled = sum(not run.summary.startswith("No better than chance") for run in runs)
    print(f"Noise x{replicates}: Auto claims to beat chance in {fooled} of {len(runs)}")


def coverage(replicates):
    held = 0
    for seed in SEEDS:
        run = analyze(specimens(seed, 45, replicates, 2.5), {"recipe": "svm", "validation": TWICE})
        fresh = specimens(seed, 3_000, 1, 2.5, start=1)
        truth = np.mean(run.model.predict(fresh) == fresh.texts("label"))
        held += run.metrics["accuracy_low"] <= truth <= run.metrics["accuracy_high"]
    print(
        f"Replicates x{replicates}: the interval holds the true accuracy in {held} of {len(SEEDS)}"
    )


def paired():
    """Two sensors that are equally good, each used alone."""
    fooled = 0
    for seed in SEEDS:
        samples, spec = specimens(seed, 60, 1, 2.0), {"validation": TWICE}
        recipes = {n: {"features": {"sensors": [n]}, "model": {"model": "lda"}} for n in "12"}
        runs = {name: analyze(samples, spec | {"recipe": own}) for name, own in recipes.items()}
        fooled += "no run is clearly better" not in compare(runs).answer
    print(f"Equal recipes: the paired test finds a difference in {fooled} of {len(SEEDS)}")


if __name__ == "__main__":
    for check in (noise, verdicts, coverage):
        check(1)
        check(4)
    paired()
