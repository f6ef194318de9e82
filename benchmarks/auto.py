"""Auto against the same search as plain scikit-learn loops, and alone on large data. Simulated.

The loops get the same folds, cores and grids, and borrow Osmia's features, scaling and blending.
Osmia's time also covers its final model and score plots and, on curves, controls and the level.
"""

import resource

import numpy as np
from joblib import Parallel, delayed
from peers import RelativeSVC, same_folds
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import make_pipeline
from timing import show, timed

from osmia.analyses import analyze
from osmia.analyses.supervised.contenders import lineup
from osmia.data import Samples
from osmia.models import SignedLog, Standardiser
from osmia.simulate import experiment
from osmia.validation import judging


def scores(recipe, candidate, X, y, new):
    steps = make_pipeline(*[SignedLog()] * (recipe.steps[0].step == "log"), Standardiser(clip=4))
    X, new = steps.fit_transform(X), steps.transform(new)
    if recipe.model.model == "lda":
        model = LinearDiscriminantAnalysis(solver="lsqr", **candidate)
        return model.fit(X, y).decision_function(new)
    if recipe.model.model == "svm":
        return RelativeSVC(**candidate).fit(X, y).class_scores(new)
    forest = ExtraTreesClassifier(candidate["trees"], random_state=0)
    return np.log(forest.fit(X, y).predict_proba(new) + 0.005)


def plain_loops(tables, recipes, y, fold):
    train, test, inner = fold
    y, chosen, losses = y[train], [], []
    truth = np.concatenate([y[held] for _, held in inner])
    for recipe, table in zip(recipes, tables, strict=True):
        X, candidates = table[train], recipe.model.candidates
        outputs = np.array(
            [np.vstack([scores(recipe, c, X[a], y[a], X[b]) for a, b in inner]) for c in candidates]
        )
        factors, briers = judging.calibrate(outputs, truth)
        best = briers.argmin()
        chosen.append((recipe, table, candidates[best], factors[best]))
        errors = judging.softmax(factors[best] * outputs[best]) - np.eye(y.max() + 1)[truth]
        losses.append((errors**2).sum(axis=1))
    weights = judging.blend_weights(np.array(losses))
    return sum(
        weight * judging.softmax(factor * scores(recipe, candidate, table[train], y, table[test]))
        for weight, (recipe, table, candidate, factor) in zip(weights, chosen, strict=True)
        if weight
    ).argmax(axis=1)


def race(case, samples, repeats):
    spec = {"validation": {"repeats": repeats}}
    ours_s, result = timed(lambda: analyze(samples, spec))
    study, y, folds = same_folds(samples, spec)
    recipes = lineup(study)[0].recipes
    every = study.tables(recipe.features for recipe in recipes)
    tables = [every[recipe.features] for recipe in recipes]
    with Parallel(-1) as pool:
        jobs = [delayed(plain_loops)(tables, recipes, y, fold) for fold in folds]
        pool(jobs[:2])  # Start the workers off the clock.
        peer_s, theirs = timed(lambda: pool(jobs), 1)
    accuracy = np.mean(np.concatenate(theirs) == np.concatenate([y[f[1]] for f in folds]))
    show(case, ours_s, peer_s, f"accuracy {result.metrics['accuracy']:.1%} and {accuracy:.1%}")


def table(count):
    """Hard on purpose: twelve clusters, 5 % wrong labels, and half of the columns pure noise."""
    X, y = make_classification(
        count, 128, n_informative=20, n_redundant=44, n_classes=6, flip_y=0.05, random_state=2
    )
    return Samples.from_matrix(X, label=y.tolist(), amount=np.tanh(X[:, :8] / 4).sum(1).tolist())


if __name__ == "__main__":
    race("60 curves, 10 x 5-fold", experiment(specimens=20, separation=0.05, seed=7), 10)
    race("1,500 x 128, 5-fold", table(1_500), 1)
    large = table(14_000)
    for spec in ({}, {"analysis": "quantification", "target": "amount"}):
        seconds, _ = timed(lambda spec=spec: analyze(large, spec), 1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
        case = f"14,000 x 128, 5-fold, {spec.get('analysis', 'classification')}"
        show(case, seconds, note=f"peak memory {peak:,.0f} MB")
