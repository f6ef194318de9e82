"""The contenders of a fusion, all on the same folds."""

from dataclasses import dataclass

import numpy as np

from osmia.analyses.fusion.spec import LEVELS, FusionSpec
from osmia.analyses.supervised.run import Part, Run, plan_contenders
from osmia.analyses.supervised.study import Study
from osmia.analyses.supervised.usable import unmeasured
from osmia.data import Samples
from osmia.errors import InputError
from osmia.recipes.recipe import Contender, Recipe
from osmia.recipes.steps import Join, PrincipalComponents

# Each array that is left out in turn costs nearly as much as the fusion itself.
_MOST_LEFT_OUT = 6


@dataclass(frozen=True)
class Plan:
    """`kinds` says what each contender is: fused, alone, level or without. `lacking` has, for each
    array, the samples that would have been used had they been measured on it."""

    run: Run
    arrays: list[str]
    kinds: list[str]
    lacking: dict[str, list[str]]


def plan(samples: Samples, spec: FusionSpec) -> tuple[Plan, list[Part]]:
    study = Study.of(samples, spec, classes=True)
    arrays = [name for name in study.array_names if name in (spec.features.arrays or [name])]
    if len(arrays) < 2:
        raise InputError(
            "Fusion needs two arrays or more with sensors that respond, and there is "
            f"{'only ' + arrays[0] if arrays else 'none'}. Import each instrument's table "
            "with the same sample names, into one dataset.",
            field="arrays",
        )
    levels = _levels(spec, arrays)
    lineup = [("fused", Contender("Fused" if len(levels) > 1 else levels[0].name, levels))]
    lineup += [("alone", Contender(f"{name} alone", _alone(spec, name))) for name in arrays]
    if len(levels) > 1:
        lineup += [("level", Contender(recipe.name, (recipe,))) for recipe in levels]
    if 2 < len(arrays) <= _MOST_LEFT_OUT:
        lineup += [
            ("without", Contender(f"Without {name}", _levels(spec, arrays[:i] + arrays[i + 1 :])))
            for i, name in enumerate(arrays)
        ]
    run, parts = plan_contenders(study, [contender for _, contender in lineup])
    return Plan(run, arrays, [kind for kind, _ in lineup], _lacking(samples, spec, arrays)), parts


def _levels(spec: FusionSpec, arrays: list[str]) -> tuple[Recipe, ...]:
    recipes = {
        "low": spec.recipe(Join(), spec.selector),
        "intermediate": spec.recipe(spec.selector, Join()),
        "components": spec.recipe(PrincipalComponents(components=spec.components), Join()),
        "high": spec.recipe(spec.selector).model_copy(update={"decisions": spec.rule}),
    }
    return tuple(
        recipes[level].with_features(arrays=tuple(arrays)).model_copy(update={"name": title})
        for level, title in LEVELS.items()
        if level in spec.levels
    )


def _alone(spec: FusionSpec, array: str) -> tuple[Recipe, ...]:
    """With every method that the levels use, or a better method would pass for a gain."""
    components = PrincipalComponents(components=spec.components)
    steps = (components if level == "components" else spec.selector for level in spec.levels)
    return tuple(spec.recipe(step).on_array(array) for step in dict.fromkeys(steps))


def _lacking(samples: Samples, spec: FusionSpec, arrays: list[str]) -> dict[str, list[str]]:
    labelled = zip(samples.roles, samples.texts(spec.target), strict=True)
    wanted = np.array([role == "sample" and label is not None for role, label in labelled])
    rows = {name: np.flatnonzero(wanted & unmeasured(samples.blocks[name])) for name in arrays}
    return {name: [samples.keys[row] for row in own] for name, own in rows.items()}
