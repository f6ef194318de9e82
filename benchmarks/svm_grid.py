"""A 6 x 6 SVM grid in nested cross-validation, against GridSearchCV. Simulated data.

Both use every core and the same folds. Osmia's time also covers its final model and score plots.
"""

import numpy as np
from joblib import Parallel, delayed
from peers import RelativeSVC, same_folds
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from timing import show, timed

from osmia.analyses import analyze
from osmia.data import Samples
from osmia.recipes.classifiers import SVM


def grid_search(X, y, fold, lda):
    train, test, inner = fold
    projection = [LinearDiscriminantAnalysis(n_components=4)] * lda
    pipeline = make_pipeline(StandardScaler(), *projection, RelativeSVC())
    grid = {f"relativesvc__{name}": values for name, values in SVM().grid.items()}
    return GridSearchCV(pipeline, grid, cv=inner).fit(X[train], y[train]).predict(X[test])


def race(count, features, lda, repeats):
    X, labels = make_classification(
        count,
        features,
        n_informative=12,
        n_classes=6,
        n_clusters_per_class=1,
        class_sep=1.5,
        random_state=1,
    )
    samples = Samples.from_matrix(X, label=labels.tolist())
    spec = {"recipe": "lda-svm" if lda else "svm", "validation": {"repeats": repeats}}
    ours_s, result = timed(lambda: analyze(samples, spec))
    _, y, folds = same_folds(samples, spec)
    with Parallel(-1) as pool:
        pool(delayed(RelativeSVC)() for _ in range(8))  # Start the workers off the clock.
        peer_s, theirs = timed(lambda: pool(delayed(grid_search)(X, y, f, lda) for f in folds), 1)
    theirs, true = np.concatenate(theirs), np.concatenate([y[test] for _, test, _ in folds])
    same = np.mean(theirs == np.array(result.tables["predictions"]["predicted"], dtype=int))
    accuracies = f"{result.metrics['accuracy']:.2%} and {np.mean(theirs == true):.2%}"
    note = f"accuracy {accuracies}; {same:.2%} of predictions equal"
    show(f"{count:,} x {features}{', LDA first' * lda}, {repeats} x 5-fold", ours_s, peer_s, note)


if __name__ == "__main__":
    race(100, 27, lda=True, repeats=10)
    race(1_500, 128, lda=False, repeats=1)
