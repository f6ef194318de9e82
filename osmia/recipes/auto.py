"""Auto: several views of the measurements under several models, blended by inner folds.

What it tries depends on the effort asked for and on the kind of data, never on the clock.
"""

from dataclasses import dataclass

from osmia.recipes import classifiers as c
from osmia.recipes import regressors as r
from osmia.recipes.learner import Learner
from osmia.recipes.recipe import ClassificationRecipe, Contender, QuantificationRecipe, Recipe
from osmia.recipes.steps import Logarithm, Standardise, Step
from osmia.signals.features import Features

_TAMED = (Standardise(clip=4),)
_LOGGED = (Logarithm(), *_TAMED)


@dataclass(frozen=True)
class View:
    """A forest costs more than the other models together and picks its own features, so a quick
    search gives it only the widest views."""

    name: str
    features: Features
    steps: tuple[Step, ...] = _TAMED
    forest: bool = False


_MEANS = Features(baseline="automatic", kinds=("means",))
_SHAPE = ("integral", "extreme", "steady-state", "difference", "rise-time", "recovery-time")
_DYNAMICS = ("slopes", "moving-averages")
_EVERYTHING = (*_SHAPE, *_DYNAMICS, "means", "profile")

_CURVES = (
    View("Response", _MEANS.but(segments=5)),
    View("Pattern", _MEANS.but(pattern=True)),
    View("Shape", _MEANS.but(kinds=_SHAPE)),
    View("Everything", _MEANS.but(kinds=_EVERYTHING, segments=5), forest=True),
)
_MORE_CURVES = (
    View("Fine response", _MEANS.but(segments=20)),
    View("Dynamics", _MEANS.but(kinds=_DYNAMICS, segments=5)),
)
_LEVEL = View("Level", _MEANS.but(baseline="level"), forest=True)
_VECTORS = (
    View("Logarithms", Features(), _LOGGED, forest=True),
    View("Values", Features()),
    View("Pattern", Features(pattern=True)),
)
_MORE_VECTORS = (View("Logarithmic pattern", Features(pattern=True), _LOGGED),)


def auto(*, classes: bool, curves: bool, level: bool, thorough: bool) -> Contender:
    views = [*_CURVES, *[_LEVEL] * level] if curves else [*_VECTORS]
    if thorough:
        views += _MORE_CURVES if curves else _MORE_VECTORS
    return _blend("Auto", views, classes, thorough)


def probe(features: Features, *, classes: bool) -> Contender:
    """Auto on one given view, for controls."""
    return _blend("Probe", [View("", features, forest=True)], classes)


def sketch(*, classes: bool, curves: bool, level: bool) -> Contender:
    """Auto's quickest models on one view, for questions that take hundreds of fits."""
    view = (_LEVEL if level else _CURVES[0]) if curves else _VECTORS[0]
    return _blend("Sketch", [View("", view.features, view.steps)], classes)


def _blend(name: str, views: list[View], classes: bool, thorough: bool = False) -> Contender:
    recipes = _classifiers if classes else _regressors
    return Contender(name, tuple(x for view in views for x in recipes(view, thorough)), blend=True)


def _classifiers(view: View, thorough: bool) -> list[Recipe]:
    models: list[Learner] = [c.LDA(), c.SVM(C=(2, 32), gamma=(2**-4, 0.5, 2))]
    if thorough:
        models[1:] = c.SVM(), c.Network()
    if view.forest:
        models.append(c.Forest(trees=(300 if thorough else 100,), extra=True))
    return [_recipe(ClassificationRecipe, view, model) for model in models]


def _regressors(view: View, thorough: bool) -> list[Recipe]:
    models: list[Learner] = [r.Ridge(), r.KernelRidge()]
    recipes = [_recipe(QuantificationRecipe, view, m, log_target=True) for m in models * thorough]
    if thorough:
        models += r.PLS(), r.SVR()
    if view.forest:
        models.append(r.RegressionForest(trees=(300 if thorough else 100,), extra=True))
    return [_recipe(QuantificationRecipe, view, model) for model in models] + recipes


def _recipe(kind: type[Recipe], view: View, model: Learner, **more: bool) -> Recipe:
    return kind(name=view.name, features=view.features, steps=view.steps, model=model, **more)
