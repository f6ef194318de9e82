"""`osmia run-order`"""

from typing import IO, Any

import click
from pydantic import ValidationError

from osmia.errors import InputError
from osmia.report.csv import table_csv
from osmia.run_order import RunOrder, run_order_sheet


def _setting(name: str) -> Any:
    field = RunOrder.model_fields[name]
    return click.option(f"--{name}", default=field.default, show_default=True, help=field.title)


@click.command()
@click.argument("classes", nargs=-1, required=True)
@_setting("specimens")
@_setting("replicates")
@_setting("days")
@_setting("blanks")
@_setting("seed")
@click.option("--output", "-o", type=click.File("wb"), default="-", help="Write to this file.")
def command(output: IO[bytes], **settings: Any) -> None:
    """Write a randomised run-order sheet for CLASSES, with blanks, as CSV."""
    try:
        design = RunOrder(**settings)
    except ValidationError as error:
        raise InputError.from_validation(error) from None
    output.write(table_csv(run_order_sheet(design)))
