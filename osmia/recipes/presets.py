"""Recipes by name. A preset with several recipes is a comparison."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from osmia.recipes import classifiers as c
from osmia.recipes import regressors as r
from osmia.recipes.learner import Learner
from osmia.recipes.recipe import ClassificationRecipe, QuantificationRecipe, Recipe
from osmia.recipes.selectors import (
    Elimination,
    PercentileSelection,
    Selection,
    SequentialSelection,
)
from osmia.recipes.steps import DiscriminantAxes, PrincipalComponents, Standardise
from osmia.signals.features import TimeWindow

AUTO = "auto"


@dataclass(frozen=True)
class Preset:
    """`windows` apply where the spec names none and the recordings reach into them."""

    title: str
    recipes: tuple[Recipe, ...]
    description: str = ""
    windows: tuple[TimeWindow, ...] = ()


def _plain(kind: type[Recipe], model: Learner, *projection: Any, name: str = "") -> Preset:
    recipe = kind(name=name, steps=(Standardise(), *projection), model=model)
    return Preset(recipe.title, (recipe,))


def _classifier(model: Learner, *projection: Any, name: str = "") -> Preset:
    return _plain(ClassificationRecipe, model, *projection, name=name)


def _selecting(selection: Selection, model: Learner, name: str) -> Preset:
    return _classifier(model, selection, name=f"{selection.title} + {name}")


_AUTO = Preset("Auto", (), "Tries many features and models, and blends the best.")
_SINGLE = {
    "lda-svm": _classifier(c.SVM(), DiscriminantAxes(), name="LDA + SVM"),
    "pca-svm": _classifier(c.SVM(), PrincipalComponents(), name="PCA + SVM"),
    "lda-forest": _classifier(c.Forest(), DiscriminantAxes(), name="LDA + forest"),
    "random-forest": _classifier(c.Forest()),
    "svm": _classifier(c.SVM()),
    "network": _classifier(c.Network()),
    "lda": _classifier(c.LDA()),
    "qda": _classifier(c.QDA()),
    "pls-da": _classifier(c.PLSDA()),
    "logistic": _classifier(c.Logistic()),
    "naive-bayes": _classifier(c.NaiveBayes()),
    "knn": _classifier(c.Neighbours()),
    "tree": _classifier(c.Tree()),
    "boosted-trees": _classifier(c.BoostedTrees()),
    "elm": _classifier(c.ExtremeLearning()),
}
_STENCHES = ("lda-svm", "lda-forest", "pca-svm", "svm", "random-forest", "network")

CLASSIFICATION_PRESETS: Mapping[str, Preset] = {
    AUTO: _AUTO,
    "five-stenches": Preset(
        "Five-stenches protocol",
        tuple(_SINGLE[name].recipes[0] for name in _STENCHES),
        "Six published recipes on two windows, side by side.",
        (TimeWindow(start_s=1, end_s=60), TimeWindow(start_s=60, end_s=120)),
    ),
    **_SINGLE,
    "percentile-bounded": _selecting(PercentileSelection(), c.LDA(), "LDA"),
    "percentile-unbounded": _selecting(PercentileSelection(criterion="unbounded"), c.LDA(), "LDA"),
    "forward-lda": _selecting(SequentialSelection(), c.LDA(), "LDA"),
    "backward-lda": _selecting(SequentialSelection(direction="backward"), c.LDA(), "LDA"),
    "stepwise-lda": _selecting(
        SequentialSelection(direction="stepwise", judge="wilks"), c.LDA(), "LDA"
    ),
    "elimination-forest": _selecting(Elimination(), c.Forest(), "forest"),
    "elimination-svm": _selecting(Elimination(by="svm"), c.SVM(), "SVM"),
}
QUANTIFICATION_PRESETS: Mapping[str, Preset] = {
    AUTO: _AUTO,
    "pls": _plain(QuantificationRecipe, r.PLS()),
    "ridge": _plain(QuantificationRecipe, r.Ridge()),
    "svr": _plain(QuantificationRecipe, r.SVR()),
    "random-forest": _plain(QuantificationRecipe, r.RegressionForest()),
}
