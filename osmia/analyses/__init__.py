"""Spec in, Result out."""

from osmia.analyses.analysis import Analysis, Spec
from osmia.analyses.catalogue import NAMES, build_report, get_analysis, parse_spec
from osmia.analyses.runner import analyze

__all__ = ["NAMES", "Analysis", "Spec", "analyze", "build_report", "get_analysis", "parse_spec"]
