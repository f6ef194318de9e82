"""Every analysis, by the name that a spec gives it."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from osmia.analyses.analysis import Analysis, Spec
from osmia.errors import InputError
from osmia.findings import name_some
from osmia.report import Report
from osmia.result import Result

# Each is a module of this package with an ANALYSIS, imported on first use. Forms keep this order.
NAMES = (
    "classification",
    "quantification",
    "health",
    "calibration",
    "what-matters",
    "selection",
    "fusion",
)


def get_analysis(name: object) -> Analysis:
    if name not in NAMES:
        raise InputError(f"analysis: Choose one of {name_some(NAMES, 20)}.", field="analysis")
    analysis: Analysis = import_module(f"osmia.analyses.{str(name).replace('-', '_')}").ANALYSIS
    return analysis


def parse_spec(given: Any) -> Spec:
    if not isinstance(given, Mapping):
        raise InputError('A spec is a JSON object, such as {"analysis": "classification"}.')
    try:
        return get_analysis(given.get("analysis", NAMES[0])).spec.model_validate(given)
    except ValidationError as error:
        raise InputError.from_validation(error) from None


def build_report(result: Result) -> Report:
    report = get_analysis(result.spec["analysis"]).report(result)
    return replace(report, simulated=result.simulated)
