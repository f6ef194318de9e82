"""Tells the user what in a table was guessed, passed over or could not be used."""

from osmia.readers.cutting import is_marker
from osmia.readers.layout import Layout
from osmia.readers.plans import Plan
from osmia.readers.problems import Log
from osmia.readers.table import Table

_ROLES = {
    "sensor": "read as a sensor",
    "ambient": "read as ambient",
    "attribute": "read as an attribute",
    "ignore": "left out",
}


def remark_on(table: Table, plan: Plan, layout: Layout, log: Log, alone: bool) -> None:
    if plan.misfit:
        log.problem(table.title, table.line(0), f"{plan.misfit}, so it was left out.")
    elif plan.array:
        _on_lines(table, layout, log)
        _on_columns(table, plan, log)
    elif (alone and not table.sheet) or table.cells.is_number.any():
        message = "No column holds readings. Check the separator, or choose the sensors."
        log.problem(table.title, table.line(0), message)
    else:
        log.skip(table.title, "It holds no readings.")


def _on_lines(table: Table, layout: Layout, log: Log) -> None:
    if strays := [stray for stray in table.strays if not is_marker(stray[1], layout)]:
        line, text = strays[0]
        log.problem(table.title, line, f"The text “{text[:60]}” was passed over.", len(strays))
    if table.lead and layout.cut != "marker":
        line, text = table.lead[0]
        log.find(
            "lead-lines",
            f"Lines above the data were passed over, such as “{text[:60]}” "
            f"({table.title}, line {line}).",
            severity="note",
        )


def _on_columns(table: Table, plan: Plan, log: Log) -> None:
    if plan.surplus:
        log.problem(table.title, None, f"The other files lack {plan.surplus}, so it was not read.")
    for name, guess in zip(plan.names, plan.guesses, strict=True):
        if guess.doubt:
            role = _ROLES.get(guess.role, f"read as the {guess.role}")
            log.find(
                "column-role",
                f"Column {name} {guess.doubt}. It was {role}.",
                "If that is wrong, give it another role in the layout.",
                "note" if guess.doubt.startswith("is named") else "warning",
                about=name,
            )
