"""Calibration: each sensor's curve, repeatability and limits against a known concentration."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from osmia.analyses.analysis import Analysis, Spec
from osmia.analyses.calibration.report import report
from osmia.calibration.caveats import caveats, remark
from osmia.calibration.curve import Shape
from osmia.calibration.merit import FEWEST_CONCENTRATIONS, Merit, figures_of_merit
from osmia.calibration.responses import Response, responses
from osmia.calibration.series import Series, concentrations, split_series, suggest_gas
from osmia.data import Samples
from osmia.errors import InputError
from osmia.findings import Finding, counted, name_some
from osmia.result import Result
from osmia.settings import hints
from osmia.signals.features import TimeWindow

SHAPES = {"automatic": "Whichever fits", "linear": "Straight line", "power": "Power law"}
OneOrMore = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class CalibrationSpec(Spec):
    analysis: Literal["calibration"] = "calibration"
    target: str = Field(
        "concentration",
        title="Concentration",
        description="The attribute that holds it. Blanks count as 0.",
        json_schema_extra=hints(primary=True, choose="number"),
    )
    by: Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)] = (
        Field(
            (),
            max_length=3,
            title="A curve for each",
            description="Gas or instrument, say. Empty: the gas, if an attribute names it.",
            json_schema_extra=hints(primary=True, choose="attribute"),
        )
    )
    curve: Shape = Field("automatic", title="Curve", json_schema_extra=hints(choices=SHAPES))
    window: TimeWindow | None = Field(
        None, title="Window", description="Empty: where each sensor responds most."
    )

    def attributes_used(self) -> list[str]:
        return [self.target, *self.by]


@dataclass(frozen=True)
class Study:
    spec: CalibrationSpec
    keys: list[str]
    amounts: np.ndarray
    by: list[str]
    series: list[Series]
    sensors: list[Response]
    set_aside: list[str]


def plan(samples: Samples, spec: CalibrationSpec) -> tuple[Study, list[Response]]:
    amounts = concentrations(samples, spec.target)
    by = list(spec.by) or suggest_gas(samples, spec.target, amounts)
    series = split_series(samples, amounts, by)
    if all(len(np.unique(amounts[one.rows])) < FEWEST_CONCENTRATIONS for one in series):
        within = f" for some {name_some(by)}" if by else ""
        raise InputError(
            f"A calibration takes at least {FEWEST_CONCENTRATIONS} different values of "
            f"{spec.target}{within}, counting blanks as 0. Measure more standards.",
            field="target",
        )
    sensors, set_aside = responses(samples, amounts > 0, spec.window)
    if not sensors:
        raise InputError(f"No sensor can be calibrated: {name_some(set_aside)}.")
    return Study(spec, samples.keys, amounts, by, series, sensors, set_aside), sensors


def compute(study: Study, sensor: Response) -> list[Merit | None]:
    return [
        figures_of_merit(study.amounts[one.rows], sensor.values[one.rows], study.spec.curve)
        for one in study.series
    ]


def combine(study: Study, outputs: list[list[Merit | None]]) -> Result:
    merits: dict[str, Merit | None] = {}
    rows: list[dict[str, Any]] = []
    for sensor, of_sensor in zip(study.sensors, outputs, strict=True):
        for series, merit in zip(study.series, of_sensor, strict=True):
            name = f"sensor {sensor.sensor}" if sensor.sensor.isdigit() else sensor.sensor
            name += f" ({series.name})" if series.name else ""
            merits[name] = merit
            if merit:
                figures = asdict(merit)
                names = {"name": name, "sensor": sensor.sensor, "series": series.name}
                derived = {"sensitivity": merit.sensitivity, "remark": remark(merit)}
                rows.append(names | figures.pop("curve") | figures | derived)
    if not rows:
        raise InputError("No sensor has readings at enough concentrations. Run Dataset health.")

    findings = caveats(merits)
    if study.set_aside:
        findings.append(Finding("set-aside", f"Set aside: {name_some(study.set_aside)}.", "note"))
    if unknown := int(np.isnan(study.amounts).sum()):
        message = f"Left out: {counted(unknown, 'sample')} with no {study.spec.target}."
        findings.append(Finding("unlabelled-samples", message, "note"))

    live = [row for row in rows if row["responds"]]
    keenest = min((row for row in live if row["lod"]), key=lambda row: row["lod"], default=None)
    closest = max(live, key=lambda row: row["r2"], default=None)
    return Result(
        summary=_summary(study, live, keenest, closest),
        metrics={
            "r2": closest["r2"] if closest else None,
            "lod": keenest["lod"] if keenest else None,
            "loq": keenest["loq"] if keenest else None,
        },
        findings=findings,
        tables={"calibration": {column: [row[column] for row in rows] for column in rows[0]}},
        arrays={
            "concentration": study.amounts,
            "responses": np.array([sensor.values for sensor in study.sensors]),
        },
        details={
            "keys": study.keys,
            "by": study.by,
            "series": {series.name: series.rows.tolist() for series in study.series},
            "sensors": {sensor.sensor: sensor.meaning for sensor in study.sensors},
        },
    )


def _summary(
    study: Study,
    live: list[dict[str, Any]],
    keenest: dict[str, Any] | None,
    closest: dict[str, Any] | None,
) -> str:
    if not closest:
        return f"No sensor clearly follows {study.spec.target}."
    count = len({row["sensor"] for row in live})
    verb = "follows" if count == 1 else "follow"
    opening = f"{count} of {counted(len(study.sensors), 'sensor')} {verb} {study.spec.target}"
    if not keenest:
        return (
            f"{opening}; {closest['name']} fits best, with R² = {closest['r2']:.3f}. Limits of "
            "detection cannot be given without enough measured blanks."
        )
    limit = (
        f"{opening}. The lowest limit of detection is {keenest['lod']:.2g}, for {keenest['name']} "
        f"({keenest['lod_low']:.2g} to {keenest['lod_high']:.2g}, from {keenest['blanks']} blanks)"
    )
    if keenest["misses_blanks"]:
        return f"{limit}; it is unsure, since the curve does not pass through the blanks."
    if keenest["lod"] < keenest["lowest"]:
        return f"{limit}; it is extrapolated below the lowest standard, {keenest['lowest']:g}."
    if keenest["lod"] > keenest["highest"]:
        return f"{limit}; it is extrapolated above the highest standard, {keenest['highest']:g}."
    return f"{limit}."


ANALYSIS = Analysis(
    title="Calibration",
    question="How does each sensor respond to concentration, and how little can it detect?",
    spec=CalibrationSpec,
    plan=plan,
    compute=compute,
    combine=combine,
    report=report,
)
