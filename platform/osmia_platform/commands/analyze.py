"""`osmia analyze`: from files to a result. It needs no server."""

from pathlib import Path
from typing import Any

import click
import orjson

from osmia.analyses import analyze, build_report, get_analysis, parse_spec
from osmia.errors import InputError
from osmia.readers import read
from osmia.report.html import render_document
from osmia.result import Result
from osmia_platform.json_option import JSON


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--layout", type=JSON, help="How files become samples: JSON, or a file of it.")
@click.option("--spec", type=JSON, default="{}", help="What to do. By default, classify `label`.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of sentences.")
@click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Write the report.")
def command(
    paths: tuple[str, ...],
    layout: dict[str, Any] | None,
    spec: dict[str, Any],
    as_json: bool,
    html: Path | None,
) -> None:
    """Analyse files, folders or zips."""
    settings = parse_spec(spec)
    if html and not html.parent.is_dir():
        raise InputError(f"The report cannot be written: there is no folder {html.parent}.")
    result = analyze(read(paths, layout, keep=settings.attributes_used()), settings)
    if html:
        title = f"{get_analysis(settings.analysis).title} of {Path(paths[0]).resolve().name}"
        try:
            html.write_text(render_document(build_report(result), title), encoding="utf-8")
        except OSError as error:
            raise InputError(f"The report cannot be written to {html}: {error.strerror}.") from None
    click.echo(orjson.dumps(result.to_json()) if as_json else _in_words(result))


def _in_words(result: Result) -> str:
    width = max(map(len, result.metrics), default=0)
    metrics = [
        f"  {name:{width}}  {'undefined' if value is None else format(value, '.4g')}"
        for name, value in result.metrics.items()
    ]
    findings = [
        f"{finding.severity.capitalize()}: {finding.message} {finding.next_step}".strip()
        for finding in result.findings
        if finding.message != result.summary
    ]
    return "\n\n".join(filter(None, [result.summary, "\n".join(metrics), "\n".join(findings)]))
