"""The last section of a report: how the result was made."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from osmia.analyses.supervised.methods import (
    describe_features,
    describe_validation,
    methods_paragraph,
)
from osmia.analyses.supervised.sections import Measure
from osmia.figures.scores import tuning_plot
from osmia.findings import counted
from osmia.recipes.recipe import Recipe
from osmia.report import Fact, Facts, Figure, Section, Table, Text
from osmia.result import Result


def making_section(result: Result, measure: Measure) -> Section:
    details = result.details
    recipes = [measure.recipe.model_validate(recipe) for recipe in details["tried"]]
    replicates = "Each sample stands alone"
    if details["group"]:
        replicates = f"{details['group']}: {counted(details['group_count'], 'group')}"
    facts = [
        Fact("Samples", f"{details['sample_count']:,}"),
        Fact("Replicates", replicates),
        Fact("Validation", describe_validation(details)),
        Fact("Seed", str(result.spec["seed"])),
        Fact("Software", ", ".join(f"{name} {number}" for name, number in result.versions.items())),
    ]
    return Section(
        "How it was made",
        [
            *_tuning_figures(result, recipes, measure),
            _members_table(result, recipes),
            Text(methods_paragraph(result, recipes), copyable=True),
            Facts(facts, listed=True),
        ],
    )


def _members_table(result: Result, recipes: Sequence[Recipe]) -> Table:
    details = result.details
    curves = any(array["duration_s"] for array in details["arrays"])
    members = [
        (target, member, recipes[member["recipe"]])
        for target, model in zip(details["targets"], details["models"], strict=True)
        for member in model["members"]
    ]
    columns: dict[str, list[Any]] = {
        "Target": [target for target, _, _ in members],
        "Weight": [member["weight"] for _, member, _ in members],
        "Features": [
            recipe.name if details["blend"] else describe_features(recipe.features, curves)
            for _, _, recipe in members
        ],
        "Model": [
            str(recipe.model.model_config["title"] if details["blend"] else recipe.title)
            + ", on the logarithm" * recipe.learns_logarithm
            for _, _, recipe in members
        ],
        "Settings": [
            ", ".join(f"{k.replace('_', ' ')} {v:.3g}" for k, v in member["settings"].items())
            for _, member, _ in members
        ],
    }
    if len(details["targets"]) == 1:
        del columns["Target"]
    caption = "Fitted to all samples. Each fold made its own choice, in the same way."
    return Table("model", "The final model", columns, {"Weight": ".0%"}, caption)


def _tuning_figures(result: Result, recipes: Sequence[Recipe], measure: Measure) -> list[Figure]:
    """The leading recipe's grid, and the best C x gamma surface among those tried."""
    model = result.details["models"][0]
    grids = [{k: v for k, v in recipe.model.grid.items() if len(v) > 1} for recipe in recipes]
    tuned = [i for i, losses in enumerate(model["losses"]) if losses and grids[i]]
    surfaces = sorted(
        (i for i in tuned if len(grids[i]) == 2), key=lambda i: min(model["losses"][i])
    )
    leading = [i for i in tuned if i == model["members"][0]["recipe"] and len(grids[i]) == 1]
    if not measure.shares:
        title, spec, power = "RMSE", ".3g", 0.5
    elif result.details["blend"]:
        title, spec, power = "Brier score", ".2f", 1
    else:
        title, spec, power = "Error rate", ".0%", 1
    return [
        Figure(
            f"tuning-{len(grids[i])}",
            f"Tuning {' × '.join(grids[i])}".replace("_", " "),
            tuning_plot(grids[i], np.array(model["losses"][i]) ** power, title, spec),
            f"{title} in the final model's inner folds; lower is better. "
            f"{recipes[i].title}: {recipes[i].model.phrase}.",
        )
        for i in (*leading, *surfaces[:1])
    ]
