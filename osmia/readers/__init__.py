"""Files in, samples out.

sources -> formats (grid -> shaping) -> tables -> survey (roles -> plans) -> drafts -> records
"""

from osmia.readers.layout import ROLE_KEYS, ColumnRole, Layout, SideTable
from osmia.readers.patterns import name_parts, path_pattern
from osmia.readers.previews import Preview, preview
from osmia.readers.problems import Problem, Skipped
from osmia.readers.reading import Reading, read
from osmia.readers.sources import Source, find_sources, unpack

__all__ = [
    "ROLE_KEYS",
    "ColumnRole",
    "Layout",
    "Preview",
    "Problem",
    "Reading",
    "SideTable",
    "Skipped",
    "Source",
    "find_sources",
    "name_parts",
    "path_pattern",
    "preview",
    "read",
    "unpack",
]
