"""From a spec's recipes and windows to the contenders that get a score."""

from dataclasses import replace

from osmia import limits
from osmia.analyses.supervised.study import Study
from osmia.errors import InputError
from osmia.findings import Finding
from osmia.recipes.across import across
from osmia.recipes.auto import auto
from osmia.recipes.presets import AUTO
from osmia.recipes.recipe import Contender, Recipe
from osmia.signals.features import TimeWindow
from osmia.signals.origins import sensor_names


def lineup(study: Study) -> list[Contender]:
    """The headline first, then whatever stands beside it.

    Where the recipe is several, the headline is the choice among them as made inside each fold.
    The best of their own scores would flatter: one of many is always lucky.
    """
    spec = study.spec
    own = _expand(spec.recipe, study)
    if len(own) > 1:
        recipes = tuple(
            recipe if c.blend else recipe.model_copy(update={"name": c.name})
            for c in own
            for recipe in c.recipes
        )
        own.insert(0, Contender(f"The best of {len(own)} recipes", recipes, own[0].blend))
    contenders = list(dict.fromkeys(own + [c for r in spec.compare for c in _expand(r, study)]))
    if len(contenders) > limits.RECIPES:
        raise InputError(
            f"This compares {len(contenders)} recipes and windows; the limit is {limits.RECIPES}.",
            field="compare",
        )
    return contenders


def check_names(study: Study, contenders: list[Contender]) -> None:
    arrays = {name: block.array for name, block in study.samples.blocks.items()}
    for features in {r.features for contender in contenders for r in contender.recipes}:
        if unknown := set(features.arrays) - set(arrays):
            raise InputError(f"There is no array {min(unknown)}.", field="arrays")
        sensors = sensor_names(arrays, features.per_sensor)
        known = {n for a in features.arrays or arrays for n in (*arrays[a].names, *sensors[a])}
        if unknown := set(features.sensors) - known:
            raise InputError(f"There is no sensor {min(unknown)}.", field="sensors")


def other_level(study: Study) -> Contender | None:
    """Auto with the absolute level if the headline is without, and the other way round."""
    spec = study.spec
    if spec.recipe != AUTO or not study.has_baseline or len(spec.windows) > 1:
        return None
    (other,) = _expand(AUTO, study, level=not spec.level)
    return replace(other, name="Response only" if spec.level else "With absolute level")


def window_findings(study: Study, contenders: list[Contender]) -> list[Finding]:
    windows = dict.fromkeys(r.features.window for c in contenders for r in c.recipes)
    return [
        Finding(
            "window-shortened",
            f"The window {window} was cut at {study.duration_s:.4g} s, where the recordings end.",
            "note",
        )
        for window in windows
        if study.has_curves and (window.end_s or 0) > 1.02 * study.duration_s
    ]


def _expand(choice: str | Recipe, study: Study, level: bool | None = None) -> list[Contender]:
    spec = study.spec
    windows: tuple[TimeWindow, ...] = spec.windows
    if choice == AUTO:
        level = (spec.level if level is None else level) and study.has_baseline
        thorough = spec.effort == "thorough"
        classes = study.classes is not None
        alone = auto(classes=classes, curves=study.has_curves, level=level, thorough=thorough)
        plain = [across(alone, study.array_names)]
    elif isinstance(choice, str):
        preset = spec.presets[choice]
        plain = [Contender(recipe.title, (recipe,)) for recipe in preset.recipes]
        windows = windows or tuple(w for w in preset.windows if w.start_s < 0.9 * study.duration_s)
    else:
        plain = [Contender(choice.title, (choice,))]
    if spec.corrections:
        plain = [contender.with_features(corrections=spec.corrections) for contender in plain]
    if not windows or not study.has_curves:
        return plain
    return [
        replace(contender.with_features(window=window), name=f"{contender.name}, {window}")
        for window in dict.fromkeys(windows)
        for contender in plain
    ]
