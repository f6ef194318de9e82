"""Scans of the Bosch BME688: one sensor's resistance at each step of its heater profile."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import polars as pl

from osmia.findings import counted
from osmia.readers.file import File
from osmia.readers.grid import Grid
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table, in_roles

_AMBIENT = {"temperature": "°C", "pressure": "hPa", "relative_humidity": "%"}


@contextmanager
def bosch_json() -> Iterator[None]:
    """Any surprise in the structure means that the file is not whole."""
    try:
        yield
    except DamagedError:
        raise
    except (ValueError, KeyError, TypeError, IndexError, pl.exceptions.PolarsError) as error:
        raise DamagedError(
            "The file is cut off or is not a Bosch export. Copy it from the board again.",
            getattr(error, "lineno", None),
        ) from None


def readings_frame(columns: list[dict[str, Any]], rows: list[list[Any]]) -> pl.DataFrame:
    keys = [column["key"] for column in columns]
    whole = [row for row in rows if len(row) == len(keys)]
    return pl.DataFrame(whole, dict.fromkeys(keys, pl.Float64), orient="row", strict=False)


def scan_tables(file: File, readings: pl.DataFrame, steps: Mapping[str, int]) -> list[Table]:
    """`readings` has Bosch's columns and `sensor`, `step`, `profile` and `tag`, in time order.

    Each heater profile, with its number of `steps`, is an array of its own.
    """
    step, resistance = pl.col("step"), pl.col("resistance_gassensor")
    # The board's own cycle counter restarts, so a scan ends where the steps stop rising.
    numbered = readings.with_columns(
        scan=(step.diff() <= 0).fill_null(True).cum_sum().over("sensor")
    )
    valid = numbered.filter(pl.col("error_code").fill_null(0) == 0, resistance.is_not_null())
    # BME AI-Studio gives pascals under the heading of hectopascals.
    pressure = pl.col("pressure")
    valid = valid.with_columns(pl.when(pressure > 2000).then(pressure / 100).otherwise(pressure))
    tables, used = [], 0
    for profile, count in steps.items():
        names = [f"step {i + 1}" for i in range(count)]
        scans = (
            valid.filter(pl.col("profile") == profile)
            .group_by("sensor", "scan", maintain_order=True)
            .agg(
                *(resistance.filter(step == i).first().alias(name) for i, name in enumerate(names)),
                pl.col(*_AMBIENT).mean(),
                pl.col("tag").last(),
                time=pl.col("real_time_clock").filter(pl.col("real_time_clock") > 9.5e8).first(),
            )
            .drop_nulls(names)
            .select(*names, *_AMBIENT, pl.col("sensor").cast(pl.Int64), "tag", "time")
        )
        used += len(scans) * count
        if len(scans):
            table = replace(
                file.table(Grid.of_frame(scans, file.path), header=1),
                instrument=f"BME688 {profile}",
                part=profile if len(steps) > 1 else "",
                kind="vector",
                roles=in_roles(
                    sensor=names, ambient=_AMBIENT, attribute=["sensor", "tag"], time=["time"]
                ),
                units=dict.fromkeys(names, "Ω") | _AMBIENT,
                replicates=True,
            )
            tables.append(table)
    if not tables:
        raise DamagedError(f"The file has {counted(len(readings), 'reading')} but no whole scan.")
    if faulty := len(readings) - len(valid):
        message = (
            f"{counted(faulty, 'reading')} had an error code or no value; such scans were left out."
        )
        file.log.problem(file.path, None, message)
    if used < len(valid):
        message = "Scans that lack a heater step, as at the start or end of a file, were left out."
        file.log.find("partial-scans", message, severity="note")
    return tables
