"""False alarms, detection rates and speed of the health checks, all on simulated data.

python benchmarks/health.py [SEEDS]
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from timing import show, timed

from osmia.analyses import analyze
from osmia.data import Samples
from osmia.simulate import dilution_series, experiment, six_odors

Rng = np.random.Generator


def codes_found(samples: Samples) -> set[str]:
    target = "concentration" if "concentration" in samples.attributes else None
    result = analyze(samples, {"analysis": "health", "target": target}, threads=1)
    return {finding.code for finding in result.findings}


def study(rng: Rng, **fixed) -> Samples:
    shape = {
        "classes": int(rng.integers(2, 7)),
        "specimens": int(rng.integers(5, 21)),
        "replicates": int(rng.choice([1, 1, 3, 5])),
        "days": int(rng.choice([1, 3, 5])),
        "sensors": int(rng.choice([3, 8, 16, 32])),
        "separation": rng.choice([0, 0.05, 0.2, 0.5]),
        "seed": int(rng.integers(2**31)),
    }
    return experiment(**shape | fixed)


def table(rng: Rng, noise: Callable, bend: Callable = lambda values: values) -> Samples:
    """Sorted by class and without times, as tables usually come."""
    classes, channels = rng.integers(2, 7), rng.choice([2, 4, 8, 32, 128])
    labels = np.repeat(np.arange(classes), rng.integers(8, 60))
    centres = rng.normal(0, rng.choice([0, 0.5, 1.5, 5]), (classes, channels))
    return Samples.from_matrix(bend(centres[labels] + noise((len(labels), channels))), label=labels)


def shuffled_in_time(rng: Rng) -> Samples:
    samples = study(rng, replicates=1, drift=0)
    return replace(samples, times=[samples.times[i] for i in rng.permutation(len(samples))])


def quantity(rng: Rng) -> Samples:
    amounts = rng.lognormal(0, 1, rng.integers(30, 200))
    values = amounts[:, None] ** rng.uniform(0.4, 1, 8) * rng.lognormal(0, 0.05, (len(amounts), 8))
    return Samples.from_matrix(values, concentration=amounts.tolist())


CLEAN: dict[str, Callable[[Rng], Samples]] = {
    "curves": study,
    "vectors": lambda rng: study(rng, kind="vector"),
    "curves in wholly random order": shuffled_in_time,
    "replicates, group not declared": lambda rng: replace(study(rng, replicates=4), group=None),
    "no target": lambda rng: replace(study(rng, replicates=1), attributes={}),
    "six odors": lambda rng: six_odors(int(rng.integers(2**31))),
    "dilution series": lambda rng: dilution_series(int(rng.integers(2**31))),
    "skewed quantity": quantity,
    "Gaussian table": lambda rng: table(rng, rng.standard_normal),
    "log-normal table": lambda rng: table(rng, rng.standard_normal, np.exp),
    "exponential table": lambda rng: table(rng, rng.standard_exponential),
    "heavy-tailed table (t, 3 df)": lambda rng: table(rng, lambda size: rng.standard_t(3, size)),
    "Cauchy table": lambda rng: table(rng, rng.standard_cauchy),
    "table of small integers": lambda rng: table(rng, rng.standard_normal, np.round),
}


def planted(fault: Callable[[np.ndarray, np.ndarray], object]) -> Callable[[Rng], Samples]:
    """3 classes of 15 curves on 8 sensors, whose values and labels `fault` changes in place."""

    def make(rng: Rng) -> Samples:
        samples = experiment(specimens=15, seed=int(rng.integers(2**31)))
        (block,) = samples.blocks.values()
        values = np.array([one.values for one in block.measurements])
        labels = np.unique(samples.texts("label"), return_inverse=True)[1]
        fault(values, labels)
        return Samples.from_matrix(values, label=labels)

    return make


def offset_by_class(values, labels):
    values[labels == 0] *= 1.05


def gaps_in_a_class(values, labels):
    values[np.flatnonzero(labels == 0)[:10], :, 2] = np.nan


def dead(values, labels):
    values[..., 2] = 1.0


def stuck(values, labels):
    values[7, :, 2] = values[7, 0, 2]


def copied(values, labels):
    values[7] = values[3]


def clipped(values, labels):
    values[..., 2] = values[..., 2].clip(max=np.quantile(values[..., 2].max(axis=1), 0.8))


def tripled(values, labels):
    values[7] += 2 * (values[7] - values[7, 0])


def mislabelled(values, labels):
    labels[7] = (labels[7] + 1) % 3


FAULTS: list[tuple[str, str, Callable[[Rng], Samples]]] = [
    ("classes in turn", "label-follows-time", lambda rng: study(rng, confounded=True)),
    ("one class's level 5 % higher", "baseline-predicts-label", planted(offset_by_class)),
    ("a sensor missing in 10 of a class's 15", "missing-predicts-label", planted(gaps_in_a_class)),
    ("a dead sensor", "constant-channel", planted(dead)),
    ("a sensor stuck in one recording", "stuck-channel", planted(stuck)),
    ("a copied recording", "duplicate-samples", planted(copied)),
    ("a fifth of a sensor's peaks clipped", "saturated-channel", planted(clipped)),
    ("one response tripled", "outlier", planted(tripled)),
    ("one wrong label", "probable-mislabel", planted(mislabelled)),
]


def main(seeds: int) -> None:
    print("| Clean data | Datasets with any finding | Findings |\n|---|---|---|")
    for name, make in CLEAN.items():
        found = [codes_found(make(np.random.default_rng(seed))) for seed in range(seeds)]
        counts = Counter(code for codes in found for code in codes)
        listed = ", ".join(f"{code} {count}" for code, count in counts.most_common())
        print(f"| {name} | {sum(map(bool, found))} of {seeds} | {listed} |", flush=True)

    print("\n| Planted fault | Finding | Found in |\n|---|---|---|")
    for name, code, make in FAULTS:
        hits = sum(code in codes_found(make(np.random.default_rng(seed))) for seed in range(seeds))
        print(f"| {name} | {code} | {hits} of {seeds} |", flush=True)

    print()
    for count in (3_500, 7_000, 14_000):
        samples = experiment(
            classes=7, specimens=count // 7, sensors=128, days=10, kind="vector", confounded=True
        )
        seconds, _ = timed(lambda samples=samples: analyze(samples, {"analysis": "health"}))
        show(f"Health, {count:,} x 128", seconds)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
