"""The readers advise by keys of the layout. On a page there are controls to point to."""

import re
from collections.abc import Iterable
from dataclasses import replace

from osmia.findings import Finding
from osmia.readers import Layout
from osmia.report import Findings, Report

_KEY = re.compile(rf" \(({'|'.join(Layout.model_fields)})\)(?=\.(?: |$))")
_WRITING = ("encoding", "decimal", "transpose", "day_first", "merge_spellings")
_CONTROLS = {
    "cut": "A sample is",
    "rate_hz": "Readings a second",
    "time_unit": "Unit of the time column",
    **dict.fromkeys(_WRITING, "How the files are written"),
}
_PLAINER = {
    "The layout leaves it out": "You left it out",
    "choose the kind vector.": "say so in the layout.",
    "choose the kind curve in": "say so in",
}


def for_preview(text: str) -> str:
    key = _KEY.search(text)
    control = key and _CONTROLS.get(key[1])
    return _pointing(text, f"under “{control}”" if control else "in the preview")


def for_later(text: str) -> str:
    """For when the files are stored, and their preview is gone."""
    return _pointing(text, "when you import the files again")


def settled(findings: Iterable[Finding]) -> Findings:
    return Findings(
        [
            replace(f, message=for_later(f.message), next_step=for_later(f.next_step))
            for f in findings
        ]
    )


def settled_report(report: Report) -> Report:
    sections = [
        replace(
            section,
            blocks=[settled(b.findings) if isinstance(b, Findings) else b for b in section.blocks],
        )
        for section in report.sections
    ]
    return replace(report, sections=sections)


def _pointing(text: str, place: str) -> str:
    for said, plainer in _PLAINER.items():
        text = text.replace(said, plainer)
    return _KEY.sub("", text).replace("in the layout", place)
