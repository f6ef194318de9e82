"""Airsense PEN3 `.nos` files, as written by WinMuster. Not tested on real exports."""

import re
from dataclasses import replace

from osmia.readers.file import File
from osmia.readers.layout import ColumnRole
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table, column_names

NAME = "Airsense PEN3"
_SENSORS = 10


def recognises(file: File) -> bool:
    return file.source.suffix == ".nos"


def read(file: File) -> list[Table]:
    text = file.text.decode()
    channels = re.search(r"(?ims)^\[Channels\](.*?)^\[", text)
    data = re.search(r"(?ims)^\[Data\](.*?)(^\[|\Z)", text)
    if not channels or not data:
        raise DamagedError("The section [Channels] or [Data] is missing. Export it again.")
    described = [line for line in channels[1].splitlines() if "\t" in line.strip()]
    names = [line.split("\t")[0].rpartition("=")[2].strip() for line in described]
    above = "\n" * text.count("\n", 0, data.start(1))
    table = file.table(file.grid((above + data[1]).encode()), header=0)
    if len(table.names) < len(names):
        raise DamagedError(f"The rows under [Data] have fewer than the {len(names)} channels.")
    names = column_names([*names, "flag", "second", *[""] * len(table.names)][: len(table.names)])
    roles: dict[str, ColumnRole] = {
        name: "sensor" if i < _SENSORS else "ignore" for i, name in enumerate(names)
    }
    interval = re.search(r"(?im)^SampleInterval\s*=\s*(\d+([.,]\d+)?)", text)
    seconds = float(interval[1].replace(",", ".")) if interval else 0
    return [
        replace(
            table,
            names=names,
            has_header=True,
            instrument=NAME,
            kind="curve",
            roles=roles if seconds else roles | {"second": "time"},
            units=dict.fromkeys(names[:_SENSORS], "G/G0"),
            rate_hz=1 / seconds if seconds else None,
        )
    ]
