"""Auto: every view of the measurements with every model, blended by inner folds.

What it tries depends on the effort asked for and on the kind of data, never on the clock.
"""

from osmia.recipes import classifiers as c
from osmia.recipes import regressors as r
from osmia.recipes.learner import Learner
from osmia.recipes.recipe import ClassificationRecipe, Contender, QuantificationRecipe, Recipe
from osmia.recipes.steps import Logarithm, Standardise, Step
from osmia.signals.features import Features

View = tuple[Features, tuple[Step, ...]]

_TAMED = (Standardise(clip=4),)
_LOGGED = (Logarithm(), *_TAMED)
_MEANS = Features(baseline="automatic", kinds=("means",))
_SHAPE = ("integral", "extreme", "steady-state", "difference", "rise-time", "recovery-time")

_CURVES: dict[str, View] = {
    "Response": (_MEANS.but(segments=5), _TAMED),
    "Dynamics": (_MEANS.but(kinds=("slopes", "moving-averages")), _TAMED),
    "Pattern": (_MEANS.but(pattern=True), _TAMED),
    "Shape": (_MEANS.but(kinds=_SHAPE), _TAMED),
}
_MORE_CURVES: dict[str, View] = {
    "Fine response": (_MEANS.but(segments=20), _TAMED),
    "Response and transients": (_MEANS.but(kinds=("means", "moving-averages")), _TAMED),
}
_LEVEL: dict[str, View] = {"Level": (_MEANS.but(baseline="level"), _TAMED)}
_VECTORS: dict[str, View] = {
    "Values": (Features(), _TAMED),
    "Logarithms": (Features(), _LOGGED),
    "Pattern": (Features(pattern=True), _TAMED),
}
_MORE_VECTORS: dict[str, View] = {"Logarithmic pattern": (Features(pattern=True), _LOGGED)}

_SMOOTH: dict[bool, list[Learner]] = {
    True: [c.LDA(), c.SVM(C=(2, 32), gamma=(2**-4, 0.5, 2))],
    False: [r.Ridge(), r.SVR()],
}
_QUICK: dict[bool, list[Learner]] = {
    True: [*_SMOOTH[True], c.Forest(trees=(64,), extra=True)],
    False: [*_SMOOTH[False], r.RegressionForest(trees=(64,), extra=True)],
}
_THOROUGH: dict[bool, list[Learner]] = {
    True: [c.LDA(), c.SVM(), c.Forest(trees=(200,), extra=True), c.Network()],
    False: [r.Ridge(), r.PLS(), r.SVR(), r.RegressionForest(trees=(200,), extra=True)],
}


def auto(*, classes: bool, curves: bool, level: bool, thorough: bool) -> Contender:
    views = (_CURVES | _LEVEL if level else _CURVES) if curves else _VECTORS
    if not thorough:
        return _blend("Auto", views, _QUICK[classes], classes)
    views = views | (_MORE_CURVES if curves else _MORE_VECTORS)
    plain = _blend("Auto", views, _THOROUGH[classes], classes)
    if classes:
        return plain
    smooth = _blend("Auto", views, _SMOOTH[False], classes).recipes
    logarithmic = tuple(recipe.model_copy(update={"log_target": True}) for recipe in smooth)
    return Contender("Auto", plain.recipes + logarithmic, blend=True)


def probe(features: Features, *, classes: bool) -> Contender:
    """Auto on one given view, for controls."""
    return _blend("Probe", {"": (features, _TAMED)}, _QUICK[classes], classes)


def sketch(*, classes: bool, curves: bool, level: bool) -> Contender:
    """Auto's quickest models on one view, for questions that take hundreds of fits."""
    view = (_LEVEL["Level"] if level else _CURVES["Response"]) if curves else _VECTORS["Logarithms"]
    return _blend("Sketch", {"": view}, _SMOOTH[classes], classes)


def _blend(name: str, views: dict[str, View], models: list[Learner], classes: bool) -> Contender:
    kind: type[Recipe] = ClassificationRecipe if classes else QuantificationRecipe
    recipes = (
        kind(name=view, features=features, steps=steps, model=model)
        for view, (features, steps) in views.items()
        for model in models
    )
    return Contender(name, tuple(recipes), blend=True)
