"""A quick classifier's opinion of samples whose specimen it has not seen."""

import numpy as np

from osmia.models.discriminant import LinearDiscriminant
from osmia.validation.folds import deal

FOLDS = 5
# The cost of a fit grows with the square of their number.
MOST_FEATURES = 400
UNSEEN = -1e9


def held_out_scores(
    features: np.ndarray, classes: np.ndarray, groups: np.ndarray, trusted: np.ndarray | bool = True
) -> np.ndarray:
    """`[sample][class]` log odds by shrinkage LDA, with every class taken as equally likely.

    Only `trusted` samples are learnt from; all are scored.
    """
    rng = np.random.default_rng(0)
    features = features[:, np.sort(rng.permutation(features.shape[1])[:MOST_FEATURES])]
    folds = deal(classes, groups, FOLDS, rng)
    scores = np.full((len(classes), classes.max() + 1), UNSEEN)
    for fold in np.unique(folds):
        test, train = folds == fold, (folds != fold) & trusted
        seen, counts = np.unique(classes[train], return_counts=True)
        if len(seen) > 1:
            model = LinearDiscriminant().fit(features[train], classes[train])
            scores[np.ix_(test, seen)] = model.class_scores(features[test]) - np.log(counts)
    return scores
