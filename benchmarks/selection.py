"""Closed-form leave-one-out and selection against scikit-learn's refitting, on simulated tables.

    python benchmarks/selection.py           speed; the peer's search takes several minutes
    python benchmarks/selection.py FOLDER    accuracy against sensors kept, on the drift batches

Where refitting all of it would take hours, the peer is timed on a part and scaled, and says so.
"""

import sys

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import LeaveOneOut
from threadpoolctl import threadpool_limits
from timing import show, timed

from osmia.analyses import analyze
from osmia.readers import read
from osmia.selection import PercentileForwardSelector, SequentialSelector, leave_out_predict

KEPT = 4


def table(samples: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """Four unequal, overlapping classes on correlated features."""
    rng = np.random.default_rng(0)
    y = rng.choice(4, samples, p=[0.35, 0.3, 0.2, 0.15])
    shared = rng.normal(size=(samples, 3)) @ rng.normal(size=(3, features))
    return shared + rng.normal(size=(samples, features)) + rng.normal(0, 0.35, (4, features))[y], y


def refitted(X: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    """The bare loop, which is quicker than cross_val_predict."""
    rests = (np.arange(len(y)) != row for row in range(count))
    fits = ((LinearDiscriminantAnalysis().fit(X[rest], y[rest]), rest) for rest in rests)
    return np.concatenate([fitted.predict(X[~rest]) for fitted, rest in fits])


def leave_one_out(samples: int, features: int, count: int) -> None:
    X, y = table(samples, features)
    leave_out_predict(X, y)
    ours_s, ours = timed(lambda: leave_out_predict(X, y), 21 if count == samples else 3)
    peer_s, peer = timed(lambda: refitted(X, y, count), 1 if features > 100 else 3)
    note = f"{np.count_nonzero(ours[:count] == peer)} of {count} predictions equal"
    note += f"; peer scaled from {count} fits" * (count < samples)
    show(f"Leave-one-out LDA, {samples:,} x {features:,}", ours_s, peer_s * samples / count, note)


def forward(samples: int, features: int, with_peer: bool) -> None:
    X, y = table(samples, features)
    ours = SequentialSelector("lda", keep=KEPT).fit(X, y)
    ours_s, _ = timed(lambda: ours.fit(X, y))
    peer_s, note = None, ""
    if with_peer:
        # Both give a tie to the earlier feature; Osmia's order is its univariate ranking.
        order = np.array(ours.ranking_)
        peer = SequentialFeatureSelector(
            LinearDiscriminantAnalysis(), n_features_to_select=KEPT, cv=LeaveOneOut()
        )
        peer_s, _ = timed(lambda: peer.fit(X[:, order], y), 1)
        same = set(order[peer.support_]) == set(ours.chosen_)
        five_folds_s, _ = timed(lambda: peer.set_params(cv=5).fit(X, y), 1)
        note = "the same features" if same else "OTHER FEATURES"
        note += f"; {five_folds_s / ours_s:.0f}x if the peer makes do with five folds"
    size = f"{samples:,} x {features:,}"
    show(f"Forward selection of {KEPT} by leave-one-out LDA, {size}", ours_s, peer_s, note)
    percentile_s, _ = timed(lambda: PercentileForwardSelector().fit(X, y))
    show(f"Percentile forward selection, {size}", percentile_s)


def speed() -> None:
    with threadpool_limits(1):
        leave_one_out(300, 43, 300)
        leave_one_out(6_000, 128, 60)
        # Here the two differ: scikit-learn drops the directions with no spread within classes.
        leave_one_out(100, 2_000, 100)
        forward(6_000, 128, with_peer=False)
        forward(100, 2_000, with_peer=False)
        forward(300, 43, with_peer=True)


def sensors_kept(folder: str) -> None:
    samples = read([folder])
    schemes = {
        "5-fold, batches mixed": {"repeats": 1},
        "Each batch from the earlier ones": {"scheme": "forward", "by": "file"},
    }
    spec = {"analysis": "selection", "features": {"per_sensor": 8}}
    for name, validation in schemes.items():
        result = analyze(samples, spec | {"validation": validation})
        scores = " | ".join(f"{100 * value:.1f}" for value in result.tables["sizes"]["value"])
        print(f"| {name} | {scores} |\n{len(samples):,} samples. {result.summary}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        sensors_kept(sys.argv[1])
    else:
        speed()
