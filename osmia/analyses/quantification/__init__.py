"""Predicts concentrations and other quantities, and says how closely."""

from osmia.analyses.analysis import Analysis
from osmia.analyses.quantification.report import report
from osmia.analyses.quantification.result import combine
from osmia.analyses.quantification.spec import QuantificationSpec
from osmia.analyses.supervised import run
from osmia.analyses.supervised.study import Study

ANALYSIS = Analysis(
    title="Quantification",
    question="How closely can the sensors tell a concentration?",
    spec=QuantificationSpec,
    plan=lambda samples, spec: run.plan(Study.of(samples, spec, classes=False)),
    compute=run.compute,
    combine=combine,
    report=report,
)
