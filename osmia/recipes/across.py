"""Auto on a dataset with several arrays."""

from collections.abc import Sequence
from dataclasses import replace

from osmia.recipes.recipe import ClassificationRecipe, Contender
from osmia.recipes.steps import Join


def across(contender: Contender, arrays: Sequence[str]) -> Contender:
    """The blend, widened so that a wide array cannot swamp a narrow one.

    Joining them with equal weight is enough for distances, but not for LDA or a forest. So its
    first view is also tried on each array alone, and with their decisions combined.
    """
    if len(arrays) < 2:
        return contender
    recipes = [x.model_copy(update={"steps": (*x.steps, Join())}) for x in contender.recipes]
    first = contender.recipes[0]
    for recipe in (x for x in contender.recipes if x.name == first.name):
        recipes += [
            recipe.on_array(name).model_copy(update={"name": f"{first.name} of {name}"})
            for name in arrays
        ]
    if isinstance(first, ClassificationRecipe):
        apart = {"name": f"{first.name} of each array apart", "decisions": "product"}
        recipes.append(first.model_copy(update=apart))
    return replace(contender, recipes=tuple(recipes))
