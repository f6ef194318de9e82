"""Tells classes apart, and says how well."""

from osmia.analyses.analysis import Analysis
from osmia.analyses.classification.report import report
from osmia.analyses.classification.result import combine
from osmia.analyses.classification.spec import ClassificationSpec
from osmia.analyses.supervised import run
from osmia.analyses.supervised.study import Study

ANALYSIS = Analysis(
    title="Classification",
    question="Can the sensors tell my classes apart?",
    spec=ClassificationSpec,
    plan=lambda samples, spec: run.plan(Study.of(samples, spec, classes=True)),
    compute=run.compute,
    combine=combine,
    report=report,
)
