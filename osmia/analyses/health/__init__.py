"""Dataset health: every check, with a chart and a next step for whatever it finds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from pydantic import Field

from osmia.analyses.analysis import Analysis, Spec
from osmia.analyses.health.report import report
from osmia.data import Samples
from osmia.findings import Finding, counted
from osmia.health.catalogue import OF_EACH_ARRAY, OF_THE_DESIGN
from osmia.health.design import Design
from osmia.health.digest import Digest
from osmia.health.verdict import NotChecked, Verdict
from osmia.result import Result
from osmia.settings import hints

GRAVEST_FIRST = ("serious", "warning", "note")


class HealthSpec(Spec):
    analysis: Literal["health"] = "health"
    target: str | None = Field(
        None,
        title="Target",
        description="The class or quantity that you will want to predict. Empty: label.",
        json_schema_extra=hints(primary=True, choose="attribute"),
    )
    group: str | None = Field(
        None,
        title="Replicates share",
        description="The attribute that names the specimen. Empty: the dataset's own, or a guess.",
        json_schema_extra=hints(choose="attribute"),
    )
    day: str | None = Field(
        None,
        title="Day or batch",
        description="The attribute that says when a sample was measured. Empty: its time.",
        json_schema_extra=hints(choose="attribute"),
    )

    def attributes_used(self) -> list[str]:
        return [name for name in (self.target, self.group, self.day) if name]


@dataclass(frozen=True)
class Check:
    """`array` is named only where a dataset has several."""

    title: str
    array: str
    run: Callable[[], Verdict]


Outcome = tuple[Check, Verdict, str]


def plan(samples: Samples, spec: HealthSpec) -> tuple[Design, list[Check]]:
    design = Design.of(samples, spec.target, spec.group, spec.day)
    checks = [Check(title, "", partial(run, design)) for title, run in OF_THE_DESIGN.items()]
    for name, block in samples.blocks.items():
        if any(block.measurements):
            digest = Digest.of(block)
            array = name if len(samples.blocks) > 1 else ""
            checks += [
                Check(title, array, partial(run, design, digest))
                for title, run in OF_EACH_ARRAY.items()
            ]
    return design, checks


def compute(design: Design, check: Check) -> Outcome:
    try:
        verdict = check.run()
    except NotChecked as reason:
        return check, Verdict(), str(reason)
    if verdict.finding and check.array:
        message = f"{check.array}: {verdict.finding.message}"
        verdict = replace(verdict, finding=replace(verdict.finding, message=message))
    return check, verdict, ""


def combine(design: Design, outcomes: list[Outcome]) -> Result:
    found = sorted(
        ((verdict.finding, i) for i, (_, verdict, _) in enumerate(outcomes) if verdict.finding),
        key=lambda pair: GRAVEST_FIRST.index(pair[0].severity),
    )
    findings = [finding for finding, _ in found]
    position = {i: place for place, (_, i) in enumerate(found)}
    checks: list[dict[str, Any]] = [
        {
            "title": f"{check.title} ({check.array})" if check.array else check.title,
            "finding": position.get(i),
            "skipped": skipped,
            "chart": vars(verdict.chart) if verdict.chart else None,
            "flagged": list(verdict.flagged.items()),
        }
        for i, (check, verdict, skipped) in enumerate(outcomes)
    ]
    made = sum(not skipped for *_, skipped in outcomes)
    severities = [finding.severity for finding in findings]
    samples = design.samples
    labels = samples.texts(design.target) if design.target else [None] * len(samples)
    return Result(
        summary=_summary(findings, made, len(outcomes), design),
        metrics={
            "checks": made,
            "problems": len(findings) - severities.count("note"),
            "serious_problems": severities.count("serious"),
        },
        findings=findings,
        tables={"samples": {"sample": samples.keys, "label": labels}},
        details={
            "checks": checks,
            "target": design.target,
            "group": design.group,
            "day": design.day,
            "specimens": int(design.groups.max()) + 1,
        },
    )


def _summary(findings: list[Finding], made: int, planned: int, design: Design) -> str:
    problems = [finding for finding in findings if finding.severity != "note"]
    if len(problems) == 1:
        return f"One problem needs a look. {problems[0].message}"
    if problems:
        return f"{len(problems)} problems need a look. The gravest: {problems[0].message}"
    summary = f"No problem was found in the {made} of {planned} checks that apply"
    summary += f"; {counted(len(findings), 'note')} below." if findings else "."
    if any(finding.severity != "note" for finding in design.samples.findings):
        summary += " But reading the files raised warnings."
    if not design.target:
        return f"{summary} Choose a target to check the design of the study as well."
    if design.timeline.moments.max() <= 0:
        return f"{summary} Without times, the order of measuring could not be checked."
    return summary


ANALYSIS = Analysis(
    title="Dataset health",
    question="Is anything wrong with these samples, or with how they were measured?",
    spec=HealthSpec,
    plan=plan,
    compute=compute,
    combine=combine,
    report=report,
)
