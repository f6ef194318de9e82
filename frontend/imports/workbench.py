"""Everything that the preview of a draft shows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from apps.arrays.models import Array
from apps.imports.joining import foretell
from apps.imports.models import Import
from apps.imports.previewing import preview_draft
from apps.teams.access import Access
from frontend.imports.attributes import attributes_of, class_attribute
from frontend.imports.columns import ROLES, doubtful, tables_of
from frontend.imports.curves import curves_of
from frontend.imports.file_names import leavable, name_rows
from frontend.imports.options import SAMPLE_KINDS, Options
from frontend.imports.specimens import specimens_in
from frontend.wording import for_preview
from osmia.findings import Finding, counted
from osmia.readers import Preview, Problem, Skipped

_USUAL_NAMES = ("label", "bottle", "repeat", "concentration", "day")
# The page shows these beside the control that settles them.
_SHOWN_IN_PLACE = ("column-role", "rate-assumed", "kind-guessed")


def workbench(access: Access, draft: Import, channel: str = "") -> dict[str, Any]:
    now, seen, choices = preview_draft(draft), usable_preview(draft), draft.layout or {}
    options = Options(choices, seen, now.error_field)
    writing = options.writing()
    joining = [] if now.error else foretell(draft, now)
    classes = class_attribute(seen)
    attributes = attributes_of(seen, choices.get("map", {}))
    rows, group = list(name_rows(seen)), shown_group(draft, seen)
    unanswered = not (group or "group" in choices or seen.layout.cut or now.exported_as)
    return {
        "upload": draft,
        "dataset": draft.dataset,
        "seen": seen,
        "now": now,
        "error": now.error and for_preview(now.error.removeprefix(f"{now.error_field}: ")),
        "blocked": now.error or any(finding.severity == "serious" for finding in joining),
        "summary": _summary(seen, classes),
        "findings": joining + _findings(now),
        "assumed": {f.code.replace("-", "_"): f.message for f in seen.findings},
        "joining_in_doubt": any(f.code in ("keys-known", "array-misfit") for f in joining),
        "arrays": access.all(Array),
        "sample_kinds": SAMPLE_KINDS,
        "sample_kind": choices.get("cut") or choices.get("kind") or seen.kind,
        "group": group,
        "specimens": specimens_in(rows) if unanswered and seen.kind == "curve" else None,
        "group_choices": _group_choices(seen, choices.get("group")),
        "remembered": choices and not draft.earlier_layouts,
        "attributes": attributes,
        "first_samples": [
            (sample, [sample.attributes.get(one.name, "") for one in attributes])
            for sample in seen.first_samples
        ],
        "classes": classes,
        "curves": curves_of(seen, classes, channel),
        "name_rows": rows,
        "usual_names": _USUAL_NAMES,
        "roles": ROLES,
        "tables": tables_of(seen),
        "doubtful": [(column, ROLES[column.role]) for column in doubtful(seen)],
        "side_tables": _side_tables(seen),
        "leavable": leavable(seen),
        "options": options,
        "writing": writing,
        "writing_in_doubt": any(option.invalid for option in writing),
        **listed_files(now.problems, now.skipped, for_preview),
    }


def listed_files(
    problems: list[Problem], skipped: list[Skipped], reword: Callable[[str], str]
) -> dict[str, Any]:
    return {
        "problems": [replace(one, message=reword(one.message)) for one in problems],
        "skipped": [replace(one, reason=reword(one.reason)) for one in skipped],
    }


def usable_preview(draft: Import) -> Preview:
    """Where an error leaves nothing to show, the controls of the last layout that had some."""
    now = preview_draft(draft)
    if now.error and not now.columns:
        fallbacks: list[dict[str, Any]] = [*reversed(draft.earlier_layouts[-2:]), {}]
        for layout in fallbacks:
            if (earlier := preview_draft(draft, layout)).columns:
                return earlier
    return now


def shown_group(draft: Import, seen: Preview) -> str:
    """The user's answer, else the dataset's, else the suggestion."""
    if (chosen := (draft.layout or {}).get("group")) is not None:
        return chosen
    if draft.dataset and draft.dataset.group:
        return draft.dataset.group if draft.dataset.group in seen.attributes else ""
    return seen.suggested_group or ""


def _group_choices(seen: Preview, chosen: str | None) -> list[str]:
    """Not the label: with a whole class held out, no model could name it."""
    names = [name for name in seen.attributes if name != "label"]
    return [*names, chosen] if chosen and chosen not in names else names


def _findings(seen: Preview) -> list[Finding]:
    return [
        replace(
            finding, message=for_preview(finding.message), next_step=for_preview(finding.next_step)
        )
        for finding in seen.findings
        if finding.code not in _SHOWN_IN_PLACE
    ]


def _summary(seen: Preview, classes: str | None) -> str:
    sensors = counted(sum(len(array.sensors) for array in seen.arrays), "sensor")
    parts = [
        counted(seen.samples, "recording" if seen.kind == "curve" else "sample"),
        sensors if len(seen.arrays) < 2 else f"{sensors} in {len(seen.arrays)} arrays",
    ]
    if classes == "label":
        parts.append(counted(len(seen.attributes[classes]), "class", "classes"))
    return ", ".join(parts)


def _side_tables(seen: Preview) -> list[dict[str, Any]]:
    used = {table.file: table for table in seen.layout.side_tables or ()}
    columns = {file: [table.column] for file, table in used.items()}
    columns |= {table.file: list(table.columns) for table in seen.side_tables}
    return [{"file": f, "columns": names, "used": used.get(f)} for f, names in columns.items()]
