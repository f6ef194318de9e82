"""`osmia inspect`: what an import of these files would store. It needs no server."""

from collections import Counter, defaultdict
from dataclasses import asdict
from typing import Any

import click
import orjson

from osmia.data.attributes import sorted_values
from osmia.findings import counted, name_some
from osmia.readers import Layout, Problem, Reading, find_sources
from osmia_platform.json_option import JSON


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--layout", type=JSON, help="How files become samples: JSON, or a file of it.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of sentences.")
def command(paths: tuple[str, ...], layout: dict[str, Any] | None, as_json: bool) -> None:
    """Show how files, folders or zips would be read."""
    summary = _summary(Reading(find_sources(paths), Layout.parse(layout)))
    click.echo(orjson.dumps(summary, option=orjson.OPT_INDENT_2) if as_json else _in_words(summary))


def _summary(reading: Reading) -> dict[str, Any]:
    # A sample measured on several arrays counts once, as its first record describes it.
    described: dict[str, set[str]] = defaultdict(set)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in reading:
        for name in record.attributes.keys() - described[record.key]:
            counts[name][record.attributes[name]] += 1
        described[record.key].update(record.attributes)
    arrays = reading.arrays
    return {
        "kind": arrays[0].kind,
        "samples": len(described),
        "channels": [array.names[i] for array in arrays for i in array.sensors],
        "ambient": [array.names[i] for array in arrays for i in array.ambient],
        "arrays": {array.name: array.names for array in arrays},
        "attributes": {
            name: {value: counts[name][value] for value in sorted_values(counts[name])}
            for name in sorted(counts)
        },
        "group": reading.group,
        "problems": [asdict(problem) for problem in reading.problems],
        "findings": [asdict(finding) for finding in reading.findings],
        "skipped": [asdict(skipped) for skipped in reading.skipped],
        "layout": reading.layout.to_json(),
    }


def _in_words(summary: dict[str, Any]) -> str:
    kind = "curves" if summary["kind"] == "curve" else "rows of values"
    sections = {
        "Arrays": [
            f"{name}, {counted(len(channels), 'channel')}: {name_some(channels, 12)}"
            for name, channels in summary["arrays"].items()
        ],
        "Ambient channels": summary["ambient"],
        "Attributes": [
            f"{name}: {name_some((f'{value} ({n:,})' for value, n in counts.items()), 8)}"
            for name, counts in summary["attributes"].items()
        ],
        "Problems": [str(Problem(**problem)) for problem in summary["problems"]],
        "Assumed": [f"{found['message']} {found['next_step']}" for found in summary["findings"]],
        "Passed over": [f"{file['file']}: {file['reason']}" for file in summary["skipped"]],
    }
    lines = [f"{counted(summary['samples'], 'sample')}, read as {kind}."]
    for title, entries in sections.items():
        lines += ["", title, *(f"  {entry.strip()}" for entry in entries)] if entries else []
    return "\n".join(lines)
