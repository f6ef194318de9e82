"""The report of a health run: each finding with its chart, then all that was checked."""

from typing import Any

from osmia.figures.health import health_plot
from osmia.health.chance import ALPHA, SHUFFLES
from osmia.health.verdict import Chart
from osmia.report.blocks import (
    Block,
    Fact,
    Facts,
    Figure,
    Findings,
    Report,
    Section,
    Table,
    Text,
    Tone,
)
from osmia.result import Result


def report(result: Result) -> Report:
    checks = list(enumerate(result.details["checks"], 1))
    failed = [(number, check) for number, check in checks if check["finding"] is not None]
    failed.sort(key=lambda pair: pair[1]["finding"])
    passed = [
        _figure(result, number, check)
        for number, check in checks
        if check["finding"] is None and check["chart"]
    ]
    of_reading = result.findings[len(failed) :]
    sections = [
        *(_finding(result, number, check) for number, check in failed),
        Section("The study at a glance", passed),
        Section("Noted while reading", [Findings(of_reading)] if of_reading else []),
        Section("What was checked", [_checklist(result)]),
        Section("How it was made", _method(result)),
    ]
    tone: Tone = "good" if all(f.severity == "note" for f in result.findings) else "warning"
    return Report(
        result.summary, "serious" if result.metrics["serious_problems"] else tone, sections
    )


def _finding(result: Result, number: int, check: dict[str, Any]) -> Section:
    blocks: list[Block] = [Findings([result.findings[check["finding"]]])]
    if check["chart"]:
        blocks.append(_figure(result, number, check))
    if check["flagged"]:
        samples = result.tables["samples"]
        columns = {
            "Sample": [samples["sample"][row] for row, _ in check["flagged"]],
            "What is the matter": [matter for _, matter in check["flagged"]],
        }
        blocks.append(Table(f"samples-{number}", "Samples concerned", columns, folded=True))
    return Section(check["title"], blocks)


def _figure(result: Result, number: int, check: dict[str, Any]) -> Figure:
    chart, samples = Chart(**check["chart"]), result.tables["samples"]
    ringed = {row for row, _ in check["flagged"]}
    plot, remark = health_plot(chart, samples["sample"], samples["label"], ringed)
    return Figure(
        f"check-{number}",
        chart.title,
        plot,
        f"{chart.caption} {remark}".strip(),
        wide=True,
        opens_samples=chart.kind == "points",
        raw=chart.raw,
    )


def _checklist(result: Result) -> Table:
    def outcome(check: dict[str, Any]) -> str:
        if check["finding"] is not None:
            return result.findings[check["finding"]].severity.capitalize()
        return f"Not checked. {check['skipped']}" if check["skipped"] else "Passed"

    checks = result.details["checks"]
    columns = {"Check": [check["title"] for check in checks], "Outcome": [*map(outcome, checks)]}
    return Table("checks", "All checks", columns)


def _method(result: Result) -> list[Block]:
    details = result.details
    replicates = f"{details['specimens']:,} specimens" if details["group"] else ""
    facts = [
        Fact("Samples", f"{len(result.tables['samples']['sample']):,}"),
        Fact("Target", details["target"] or "none"),
        Fact(
            "Replicates share", details["group"] or "nothing: each sample stands alone", replicates
        ),
        Fact("Days from", details["day"] or "the samples' times, where known"),
    ]
    text = (
        f"A link with the class is reported only if it is strong enough to matter and at most "
        f"{ALPHA:.1%} of {SHUFFLES} shuffles of the labels match it. Replicates of a specimen are "
        "shuffled as one. Blanks and references are left out of these tests. Passing does not "
        "prove a study sound: in a small one, only gross faults can be seen."
    )
    return [Facts(facts, listed=True), Text(text)]
