"""Auto: every view of the measurements with every model, blended by inner folds.

What it tries depends on the effort asked for and on the kind of data, never on the clock.
"""

from osmia.recipes import classifiers as c
from osmia.recipes import regressors as r
from osmia.recipes.learner import Learner
from osmia.recipes.recipe import ClassificationRecipe, Contender, QuantificationRecipe, Recipe
from osmia.recipes.steps import Logarithm, Standardise, Step
from osmia.signals.features import Features

View = tuple[str, Features, tuple[Step, ...]]

_TAMED = (Standardise(clip=4),)
_LOGGED = (Logarithm(), *_TAMED)
_MEANS = Features(baseline="automatic", kinds=("means",))


def auto(*, classes: bool, curves: bool, level: bool, thorough: bool) -> Contender:
    views = _curve_views(level, thorough) if curves else _vector_views()
    recipes = [recipe for view in views for recipe in _recipes(view, classes, thorough)]
    return Contender("Auto", tuple(recipes), blend=True)


def probe(features: Features, *, classes: bool) -> Contender:
    """Auto on one given view, for controls."""
    return Contender("Probe", _recipes(("", features, _TAMED), classes, False), blend=True)


def sketch(*, classes: bool, curves: bool, level: bool) -> Contender:
    """Auto's quick models on one view, for questions that take hundreds of fits."""
    view = (_curve_views(level, False)[-1 if level else 0]) if curves else _vector_views()[1]
    recipes = [
        recipe for recipe in _recipes(view, classes, False) if recipe.model.model != "forest"
    ]
    return Contender("Sketch", tuple(recipes), blend=True)


def _curve_views(level: bool, thorough: bool) -> list[View]:
    views: list[View] = [
        ("response", _MEANS, _TAMED),
        ("dynamics", _MEANS.but(kinds=("slopes", "moving-averages")), _TAMED),
        ("pattern", _MEANS.but(pattern=True), _TAMED),
    ]
    if level:
        views.append(("level", _MEANS.but(baseline="level"), _TAMED))
    return views


def _vector_views() -> list[View]:
    return [
        ("values", Features(), _TAMED),
        ("logarithms", Features(), _LOGGED),
        ("pattern", Features(pattern=True), _TAMED),
    ]


def _recipes(view: View, classes: bool, thorough: bool) -> tuple[Recipe, ...]:
    name, features, steps = view
    if classes:
        models: list[Learner] = [
            c.LDA(),
            c.SVM(C=(2, 32), gamma=(2**-4, 0.5, 2)),
            c.Forest(trees=(100,), extra=True),
        ]
        return tuple(
            ClassificationRecipe(name=name, features=features, steps=steps, model=m) for m in models
        )
    models = [r.Ridge(), r.SVR(), r.RegressionForest(extra=True)]
    return tuple(
        QuantificationRecipe(name=name, features=features, steps=steps, model=m, log_target=log)
        for m in models
        for log in (False, True)
    )
