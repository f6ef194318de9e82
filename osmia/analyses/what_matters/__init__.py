"""Importance by sensor and by time, the shortest sniff, and the learning curve."""

from osmia.analyses.analysis import Analysis
from osmia.analyses.what_matters.plan import compute, plan
from osmia.analyses.what_matters.report import report
from osmia.analyses.what_matters.result import combine
from osmia.analyses.what_matters.spec import WhatMattersSpec

ANALYSIS = Analysis(
    title="What matters",
    question="Which sensors and seconds count, and would more samples help?",
    spec=WhatMattersSpec,
    plan=plan,
    compute=compute,
    combine=combine,
    report=report,
)
