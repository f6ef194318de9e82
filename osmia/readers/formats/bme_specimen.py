"""Bosch `.bmespecimen`, one labelled specimen exported from BME AI-Studio."""

from dataclasses import replace

import orjson
import polars as pl

from osmia.readers.file import File
from osmia.readers.formats.bme_scans import bosch_json, readings_frame, scan_tables
from osmia.readers.table import Table

NAME = "Bosch BME688 specimen"


def recognises(file: File) -> bool:
    return file.source.suffix == ".bmespecimen"


def read(file: File) -> list[Table]:
    with bosch_json():
        data = orjson.loads(file.text)["data"]
        heaters = {profile["id"]: profile for profile in data["heaterProfiles"]}
        places = {sensor["id"]: sensor["index"] for sensor in data["sensors"]}
        profiles = {
            c["sensorId"]: heaters[c["heaterProfileId"]]["uid"] for c in data["sensorConfigs"]
        }
        sensors = {cycle["id"]: cycle["sensorId"] for cycle in data["cycles"]}
        sensor = pl.col("cycle_id").replace_strict(sensors, default=None)
        readings = readings_frame(data["dataColumns"], data["specimenDataPoints"]).with_columns(
            sensor=sensor.replace_strict(places, default=None),
            step="cycle_step_index",
            profile=sensor.replace_strict(profiles, default=None),
            tag=pl.lit(None, pl.String),
        )
        steps = {profile["uid"]: len(profile["steps"]) for profile in heaters.values()}
        label = str(data["specimenData"]["label"] or "")
        return [replace(table, label=label) for table in scan_tables(file, readings, steps)]
