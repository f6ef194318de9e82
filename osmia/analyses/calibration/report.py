"""The report of a calibration."""

from typing import Any

import numpy as np

from osmia.calibration.merit import DETECTION, QUANTIFICATION
from osmia.figures.calibration import curve_plot, limits_plot
from osmia.findings import name_some
from osmia.report.blocks import Block, Figure, Findings, Report, Section, Table, Text, Tone
from osmia.result import Result

MOST_CURVES = 16
MOST_LIMITS = 30

Row = dict[str, Any]


def report(result: Result) -> Report:
    rows = result.rows("calibration")
    warned = any(finding.severity != "note" for finding in result.findings)
    tone: Tone = "warning" if warned or result.metrics["r2"] is None else "good"
    sections = [
        Section("Before you quote it", [Findings(result.findings)] if result.findings else []),
        Section("Limits", _limits(result, rows)),
        Section("Calibration curves", _curves(result, rows)),
        Section("Figures of merit", _tables(result)),
        Section("How it was made", [Text(_method(result), copyable=True)]),
    ]
    return Report(result.summary, tone, sections)


def _limits(result: Result, rows: list[Row]) -> list[Block]:
    limited = sorted((row for row in rows if row["lod"]), key=lambda row: row["lod"])
    if not limited:
        return []
    caption = "Bars span 95 % of what the blanks allow. Open marks lie outside the standards."
    if len(limited) > MOST_LIMITS:
        caption += f" The lowest {MOST_LIMITS} of {len(limited):,} are drawn."
    plot = limits_plot(limited[:MOST_LIMITS], result.spec["target"])
    return [Figure("limits", "Limits of detection and quantification", plot, caption, wide=True)]


def _curves(result: Result, rows: list[Row]) -> list[Block]:
    details = result.details
    fits: dict[str, list[Row]] = {}
    for row in rows:
        fits.setdefault(row["sensor"], []).append(row)
    best = sorted(fits, key=lambda sensor: -np.mean([row["r2"] for row in fits[sensor]]))
    blocks: list[Block] = []
    if len(best) > MOST_CURVES:
        blocks.append(
            Text(f"The {MOST_CURVES} sensors that fit best are drawn; the tables have all.")
        )
    for index, (sensor, meaning) in enumerate(details["sensors"].items()):
        if sensor in best[:MOST_CURVES]:
            plot, caption = curve_plot(
                result.arrays["concentration"],
                result.arrays["responses"][index],
                details["keys"],
                details["series"],
                fits[sensor],
                (result.spec["target"], meaning),
            )
            title = f"Sensor {sensor}"
            blocks.append(
                Figure(f"curve-{index + 1}", title, plot, caption, opens_samples=True, raw=True)
            )
    return blocks


def _tables(result: Result) -> list[Block]:
    table = result.tables["calibration"]
    which = {"Sensor": table["sensor"]} | (
        {"Series": table["series"]} if result.details["by"] else {}
    )
    merits = which | {
        "R²": table["r2"],
        "Sensitivity": table["sensitivity"],
        "Repeatability": table["repeatability"],
        "LOD": table["lod"],
        "LOQ": table["loq"],
        "Remark": table["remark"],
    }
    curves = which | {
        "Response": [result.details["sensors"][sensor] for sensor in table["sensor"]],
        "Curve": ["line" if exponent == 1 else "power law" for exponent in table["exponent"]],
        "Offset": table["offset"],
        "Gain": table["gain"],
        "Exponent": table["exponent"],
        "Lowest standard": table["lowest"],
        "Middle standard": table["middle"],
        "Highest standard": table["highest"],
        "Blanks": table["blanks"],
        "LOD from": table["lod_low"],
        "LOD to": table["lod_high"],
    }
    formats = {
        "R²": ".3f",
        "Sensitivity": ".3g",
        "Repeatability": ".1%",
        "LOD": ".3g",
        "LOQ": ".3g",
    }
    caption = (
        "Sensitivity is the slope at the middle standard. Repeatability is the relative standard "
        f"deviation of replicates. Limits are in the units of {result.spec['target']}."
    )
    equation = "response = offset + gain × concentration ^ exponent"
    return [
        Table("merits", "Each sensor", merits, formats, caption),
        Table("curves", "The fitted curves", curves, caption=equation, folded=True),
    ]


def _method(result: Result) -> str:
    spec, by = result.spec, result.details["by"]
    shape = {
        "automatic": "a straight line or, where an F test preferred it (p < 0.01), a power law",
        "linear": "a straight line",
        "power": "a power law (a straight line where there were fewer than four concentrations)",
    }[spec["curve"]]
    return (
        f"Each sensor's response was fitted against {spec['target']}"
        f"{f', separately for each {name_some(by)},' if by else ''} as {shape}, by least squares "
        "weighted for noise that grows with the response. Where there were blanks, the limits of "
        "detection and quantification are the concentrations at which the curve departs from its "
        f"offset by {DETECTION:g} and {QUANTIFICATION:g} standard deviations of the blanks. "
        "Repeatability is the pooled relative standard deviation of the response, net of the "
        "blanks, among standards of equal concentration above the limit of quantification."
    )
