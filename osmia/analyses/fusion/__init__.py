"""Sets each instrument alone beside every level of fusion."""

from osmia.analyses.analysis import Analysis
from osmia.analyses.fusion.plan import plan
from osmia.analyses.fusion.report import report
from osmia.analyses.fusion.result import combine
from osmia.analyses.fusion.spec import FusionSpec
from osmia.analyses.supervised import run

ANALYSIS = Analysis(
    title="Fusion",
    question="Is the second instrument worth it?",
    spec=FusionSpec,
    plan=plan,
    compute=lambda planned, part: run.compute(planned.run, part),
    combine=combine,
    report=report,
)
