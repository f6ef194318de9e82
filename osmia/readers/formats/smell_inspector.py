"""Exports of the SmartNanotubes Smell Inspector, which are named after what was measured."""

import re
from dataclasses import replace

from osmia.readers.file import File
from osmia.readers.table import Table, in_roles

NAME = "Smell Inspector"
_HEADER = re.compile(rb'(?m)^([ "]*)#header:', re.I)
_NUMBERING = re.compile(r"([ _-]+(\d+|\(\d+\)|copy))+$", re.I)


def recognises(file: File) -> bool:
    return b"#csv_version" in file.text[:400] and bool(_HEADER.search(file.text))


def read(file: File) -> list[Table]:
    # Blanking the lines above the header keeps the numbers of those below.
    text = re.sub(rb'(?m)^[ "]*#.*', b"", _HEADER.sub(rb"\1", file.text))
    table = file.table(file.grid(text))
    sensors = [name for name in table.names if re.fullmatch(r"ch\d+", name, re.I)]
    name = file.source.stem.rpartition("/")[2]
    return [
        replace(
            table,
            instrument=NAME,
            kind="curve",
            roles=in_roles(sensor=sensors, time=["timestamp"], ambient=["humidity", "temperature"]),
            units=dict.fromkeys(sensors, "Ω") | {"humidity": "%", "temperature": "°C"},
            label=_NUMBERING.sub("", name) or name,
        )
    ]
