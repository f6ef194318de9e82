"""A classification's report."""

import numpy as np

from osmia.analyses.supervised import sections
from osmia.analyses.supervised.making import making_section
from osmia.figures import classes as draw
from osmia.figures.style import thinning_note
from osmia.recipes.recipe import ClassificationRecipe
from osmia.report import Fact, Figure, Report, Section, Table
from osmia.report.numbers import percent
from osmia.result import Result

MEASURE = sections.Measure("Accuracy", "Balanced accuracy", True, ClassificationRecipe)


def report(result: Result) -> Report:
    classes, predictions = result.details["classes"], result.tables["predictions"]
    position = {name: code for code, name in enumerate(classes)}
    true, predicted = (
        np.array([position[name] for name in predictions[side]]) for side in ("true", "predicted")
    )
    majority = result.metrics["majority_accuracy"] or 0.0
    tiles = [
        Fact(
            "Balanced accuracy",
            percent(result.metrics["balanced_accuracy"] or 0.0),
            "Every class counts equally",
        ),
        Fact("Guessing", percent(majority), "Always the commonest class"),
    ]
    confusion = Figure(
        "confusion",
        "Confusion matrix",
        draw.confusion_plot(classes, predictions["sample"], true, predicted),
        "Where each class's held-out predictions went.",
        wide=len(classes) > 10,
        opens_samples=True,
    )
    roc = Figure(
        "roc",
        "ROC curves",
        draw.roc_plot(classes, true, result.arrays["probabilities"]),
        "Each class against the rest. The nearer the top left corner, the better.",
    )
    counts = draw.confusion_counts(true, predicted, len(classes))
    tables = [
        sections.scores_table(result, MEASURE),
        _class_table(result, counts),
        *_period_table(result),
        _confusion_table(classes, counts),
        _prediction_table(result),
    ]
    return Report(
        result.summary,
        result.details["tone"],
        [
            Section("The score", [sections.score_facts(result, 0, MEASURE, tiles)]),
            *sections.findings_section(result),
            Section("Which classes are told apart", [confusion, roc, *_score_plots(result)]),
            Section("How far to trust it", sections.trust_blocks(result, 0, MEASURE, majority)),
            Section("The numbers", tables),
            making_section(result, MEASURE),
        ],
    )


def _score_plots(result: Result) -> list[Figure]:
    samples, arrays = result.tables["samples"], result.arrays
    points = result.details["classes"], np.array(samples["class"]), samples["sample"]
    note = thinning_note(len(samples["sample"]))
    components = [
        f"PC {i} ({share:.0%} of the variance)"
        for i, share in enumerate(arrays["principal_shares"], start=1)
    ]
    plots = [
        (
            "principal",
            "PCA score plot",
            components,
            "The features' greatest spread, found without the labels.",
        ),
        (
            "discriminant",
            "LDA score plot",
            ["Discriminant axis 1", "Discriminant axis 2"],
            "Each sample is placed by axes that were found without it, so the gaps are real.",
        ),
    ]
    return [
        Figure(
            name,
            title,
            draw.score_plot(arrays[name], axes, *points),
            caption + note,
            opens_samples=True,
        )
        for name, title, axes, caption in plots
        if arrays[name].size
    ]


def _class_table(result: Result, counts: np.ndarray) -> Table:
    right, members, called = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    others = counts.sum() - members
    shares = {
        "Sensitivity": _ratios(right, members),
        "Specificity": _ratios(others - called + right, others),
        "Precision": _ratios(right, called),
    }
    columns = {
        "Class": result.details["classes"],
        "Samples": np.bincount(result.tables["samples"]["class"]).tolist(),
        **shares,
        "ROC area": [None if np.isnan(a) else float(a) for a in result.arrays["roc_areas"]],
    }
    caption = (
        "Sensitivity: how much of the class is found. Specificity: how much of the rest is kept "
        "out. Precision: how often the model is right when it names the class."
    )
    formats = dict.fromkeys(shares, ".1%") | {"ROC area": ".3f"}
    return Table("classes", "By class", columns, formats, caption)


def _ratios(parts: np.ndarray, wholes: np.ndarray) -> list[float | None]:
    return [float(p / whole) if whole else None for p, whole in zip(parts, wholes, strict=True)]


def _period_table(result: Result) -> list[Table]:
    columns = {name.capitalize(): values for name, values in result.tables["periods"].items()}
    return [Table("periods", "By period", columns, {"Accuracy": ".1%"})] if columns else []


def _confusion_table(classes: list[str], counts: np.ndarray) -> Table:
    columns = {f"Taken for {name}": counts[:, i].tolist() for i, name in enumerate(classes)}
    caption = "Predictions of all repeats."
    return Table(
        "confusion-counts", "Confusion counts", {"True": classes} | columns, {}, caption, True
    )


def _prediction_table(result: Result) -> Table:
    columns = sections.prediction_columns(result)
    return Table("predictions", "Held-out predictions", columns, {"Confidence": ".0%"}, folded=True)
