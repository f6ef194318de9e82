"""A paragraph for the methods section of a paper, from what a run really did."""

from collections.abc import Mapping, Sequence
from typing import Any

from osmia.analyses.supervised.controls import CONTROLS
from osmia.findings import counted, name_some
from osmia.fusion.decisions import RULES
from osmia.recipes.recipe import Recipe
from osmia.result import Result
from osmia.signals.features import BASELINES, Features
from osmia.signals.kinds import KINDS
from osmia.validation.fold import FEW_SAMPLES, INNER_FOLDS, MOST_TUNED_ON
from osmia.validation.schemes import TRAINING

_CORRECTED = {
    "blank": "The nearest blank was subtracted from each sample's features.",
    "ambient": "The features' linear dependence on the ambient channels was removed.",
}


def methods_paragraph(result: Result, recipes: Sequence[Recipe]) -> str:
    details, versions = result.details, result.versions
    curves = any(array["duration_s"] for array in details["arrays"])
    corrections = dict.fromkeys(c for recipe in recipes for c in recipe.features.corrections)
    controls = [CONTROLS[r].lower() for r in CONTROLS if r in result.tables["scores"]["role"]]
    sentences = [
        _data(result),
        _search(recipes, details["blend"], curves),
        *(_CORRECTED[correction] for correction in corrections),
        _validation(details),
        _tuning(details, recipes),
        "Held-out predictions were pooled within each repeat and the scores averaged over repeats; "
        "95 % intervals allow for groups and for the overlap of training sets.",
        f"Controls on the same folds were: {'; '.join(controls)}." if controls else "",
        _permutations(details["shuffled"][0]),
        f"The analysis used Osmia {versions.get('osmia')} with scikit-learn "
        f"{versions.get('scikit-learn')} and seed {result.spec['seed']}.",
    ]
    return " ".join(filter(None, sentences))


def describe_features(features: Features, curves: bool) -> str:
    kinds = name_some((KINDS[kind].title for kind in features.kinds), len(KINDS))
    if {"means", "slopes"} & set(features.kinds):
        kinds += f" ({counted(features.segments, 'segment')})"
    text = f"the {kinds} of the {BASELINES[features.baseline]}, over {features.window}"
    text = text if curves else "the measured values"
    if features.arrays:
        text += f", on {name_some(features.arrays, 12)}"
    if features.sensors:
        text += f", of {name_some(features.sensors, 12)}"
    return text + (", divided by the whole array's response" if features.pattern else "")


def describe_validation(details: Mapping[str, Any]) -> str:
    validation, unit = details["validation"], details["group"] or "sample"
    repeats = counted(validation["repeats"], "repeat")
    match validation["scheme"]:
        case "kfold":
            return f"{repeats} of stratified {validation['folds']}-fold cross-validation"
        case "random-split":
            return f"{repeats} of a stratified split with {validation['test_share']:.0%} held out"
        case "leave-one-out":
            return f"leaving out one {unit} at a time"
        case "leave-one-level-out":
            return f"leaving out one level of {name_some(details['targets'])} at a time"
        case "holdout":
            return f"holding out {validation['by']} = {name_some(validation['test'], 12)}"
    training = TRAINING[validation["train"]].lower()
    return f"testing each later {validation['by']} on a model of {training}"


def _data(result: Result) -> str:
    details = result.details
    arrays = name_some(_array(array) for array in details["arrays"])
    noun = "simulated sample" if result.simulated else "sample"
    classes = f" in {len(details['classes'])} classes" if "classes" in details else ""
    samples, targets = counted(details["sample_count"], noun), name_some(details["targets"], 12)
    return f"From {samples}{classes}, measured with {arrays}, models learned to predict {targets}."


def _array(array: Mapping[str, Any]) -> str:
    text = counted(array["sensors"], "sensor")
    if not array["duration_s"]:
        return text
    baseline_s = array["baseline_s"]
    baseline = f"the first {baseline_s:.3g} s" if baseline_s else "the first reading"
    if baseline_s == 0:
        baseline = "none, so that the level was kept"
    elif baseline_s is None and array["clean_air_s"]:
        baseline += f"; clean air detected for {array['clean_air_s']:.3g} s"
    return (
        f"{text} ({array['duration_s']:.4g} s at {array['rate_hz']:.3g} Hz; baseline: {baseline})"
    )


def _search(recipes: Sequence[Recipe], blend: bool, curves: bool) -> str:
    views = list(dict.fromkeys(describe_features(recipe.features, curves) for recipe in recipes))
    steps = list(dict.fromkeys(str(step) for recipe in recipes for step in recipe.steps))
    models = list(dict.fromkeys(_model(recipe) for recipe in recipes))
    if len(recipes) == 1:
        then = f", followed by {name_some(steps, 8)}" if steps else ""
        return f"Features were {views[0]}{then}. The model was {models[0]}."
    chosen = "a blend was weighted by inverse error" if blend else "the best was chosen"
    return (
        f"Feature sets were: {'; '.join(views)}. Preparation drew on {name_some(steps, 8)}. "
        f"Models were {name_some(models, 12)}. From these {len(recipes)} recipes {chosen}."
    )


def _model(recipe: Recipe) -> str:
    settings = [
        f"{name.replace('_', ' ')} {values[0]:.3g}" + (f" to {values[-1]:.3g}" * (len(values) > 1))
        for name, values in recipe.model.grid.items()
    ]
    settings += ["random cuts"] * getattr(recipe.model, "extra", False)
    settings += ["on the target's logarithm"] * recipe.learns_logarithm
    if recipe.decision_rule:
        settings.append(f"one for each array, combined by the {RULES[recipe.decision_rule]}")
    return recipe.model.phrase + (f" ({', '.join(settings)})" if settings else "")


def _validation(details: Mapping[str, Any]) -> str:
    group = details["group"]
    kept = f", with all samples of one {group} on the same side of every split" if group else ""
    return f"Performance was estimated by {describe_validation(details)}{kept}."


def _tuning(details: Mapping[str, Any], recipes: Sequence[Recipe]) -> str:
    fitted = "Every step, including the filling of gaps, was fitted on the training samples only"
    if len(recipes) == 1 and len(recipes[0].model.candidates) == 1:
        return f"{fitted}."
    inner = f"{INNER_FOLDS} inner folds"
    if details["sample_count"] > FEW_SAMPLES:
        inner += f" (3 above {FEW_SAMPLES} samples, on at most {MOST_TUNED_ON:,} of them)"
    return f"{fitted}; all choices were made in {inner} of those."


def _permutations(shuffled: Sequence[float]) -> str:
    return f"A permutation test used {counted(len(shuffled), 'shuffle')}." if shuffled else ""
