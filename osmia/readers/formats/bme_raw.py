"""Bosch `.bmerawdata` from a BME688 board, with tags from the `.bmelabelinfo` beside it."""

import re

import orjson
import polars as pl

from osmia.readers.file import File
from osmia.readers.formats.bme_scans import bosch_json, readings_frame, scan_tables
from osmia.readers.problems import DamagedError
from osmia.readers.table import Table

NAME = "Bosch BME688 raw data"
_PLACEHOLDER = re.compile(r"Initial|Button [\d+]+|Specimen \d+")


def recognises(file: File) -> bool:
    return file.source.suffix == ".bmerawdata"


def read(file: File) -> list[Table]:
    tags = _tags(file)
    with bosch_json():
        content = orjson.loads(file.text)
        body, config = content["rawDataBody"], content["configBody"]
        profiles = {s["sensorIndex"]: s["heaterProfile"] for s in config["sensorConfigurations"]}
        readings = readings_frame(body["dataColumns"], body["dataBlock"]).with_columns(
            sensor="sensor_index",
            step="heater_profile_step_index",
            profile=pl.col("sensor_index").replace_strict(profiles, default=None),
            tag=pl.col("label_tag").replace_strict(tags, default=None, return_dtype=pl.String),
        )
        steps = {p["id"]: len(p["temperatureTimeVectors"]) for p in config["heaterProfiles"]}
        return scan_tables(file, readings, steps)


def _tags(file: File) -> dict[float, str]:
    """The names that someone typed. Those that the board makes up say nothing of the sample."""
    if (companion := file.companion) is None:
        return {}
    try:
        with bosch_json():
            labels = orjson.loads(companion.text)["labelInformation"]
            named = (label for label in labels if not _PLACEHOLDER.fullmatch(label["labelName"]))
            return {float(label["labelTag"]): label["labelName"] for label in named}
    except DamagedError as error:
        file.log.problem(companion.path, error.line, str(error))
        return {}
