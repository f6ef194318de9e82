"""Exports of the Sensigent Cyranose 320, as its PCnose program writes them."""

import re
from dataclasses import replace

from osmia.readers.clock import day_order, lead_time
from osmia.readers.file import File
from osmia.readers.layout import ColumnRole
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table

NAME = "Cyranose 320"
_REFERENCE_AIR = "1"
_ROLES: dict[str, ColumnRole] = {"time": "time", "flag": "phase", "ambient temp [c]": "ambient"}


def recognises(file: File) -> bool:
    return b"pcnose+ sensor values" in file.text[:400].lower()


def read(file: File) -> list[Table]:
    table = file.table(file.grid())
    sensors = [name for name in table.names if re.fullmatch(r"[Ss]\d+", name)]
    if not sensors:
        raise DamagedError("The line that names the sensors S1 to S32 is missing.")
    roles = {name: _ROLES.get(name.lower(), "ignore") for name in table.names}
    # PCnose writes the month first; only a day above 12 or the layout says otherwise.
    day_first = file.layout.day_first or day_order(text for _, text in table.lead) or False
    return [
        replace(
            table,
            instrument=NAME,
            kind="curve",
            roles=roles | dict.fromkeys(sensors, "sensor"),
            units=dict.fromkeys(sensors, "kΩ") if b"kOhm" in file.text[:400] else {},
            started=lead_time(table.lead, day_first).moment(0),
            baseline_phase=_REFERENCE_AIR,
            lead=[],
        )
    ]
