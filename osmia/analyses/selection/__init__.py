"""Chooses features, and finds the smallest array that will do."""

from osmia.analyses.analysis import Analysis
from osmia.analyses.selection.plan import compute, plan
from osmia.analyses.selection.report import report
from osmia.analyses.selection.result import combine
from osmia.analyses.selection.spec import SelectionSpec

ANALYSIS = Analysis(
    title="Feature selection",
    question="Which sensors do I need?",
    spec=SelectionSpec,
    plan=plan,
    compute=compute,
    combine=combine,
    report=report,
)
