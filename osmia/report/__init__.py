"""A result as ordered sections, the same on the run page, the share page and in a file."""

from osmia.report.blocks import Fact, Facts, Figure, Findings, Report, Section, Table, Text

__all__ = ["Fact", "Facts", "Figure", "Findings", "Report", "Section", "Table", "Text"]
