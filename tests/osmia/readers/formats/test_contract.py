"""Every format gives the same samples for the same readings. The files are generated."""

import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.io

from osmia.errors import InputError
from osmia.readers import preview
from osmia.readers.formats import FORMATS

VALUES = np.random.default_rng(0).uniform(1, 9, (6, 10)).round(5) * np.geomspace(1e-12, 1e5, 10)
VALUES = np.array([[float(f"{value:.6e}") for value in row] for row in VALUES])
LABELS = ["1", "2"] * 3
NAMES = [f"S{i + 1}" for i in range(10)]
COLUMNS = {"label": LABELS} | dict(zip(NAMES, VALUES.T, strict=True))


def lines(template, separator):
    rows = (separator.join(map(str, row)) for row in VALUES.tolist())
    return "".join(
        template.format(i=i, label=LABELS[i], row=row, flag=1 + 2 * (i > 1))
        for i, row in enumerate(rows)
    )


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def bosch(keys):
    ambient = {"temperature": 25.5, "pressure": 1000.5, "relative_humidity": 40.5}
    readings = [
        ambient
        | {"resistance_gassensor": value, "real_time_clock": 1_700_000_000 + scan, "error_code": 0}
        | {"sensor_index": 0, "heater_profile_step_index": step, "label_tag": 7}
        | {"cycle_id": scan, "cycle_step_index": step}
        for (scan, step), value in np.ndenumerate(VALUES)
    ]
    keys = [*keys, *ambient, "error_code", "real_time_clock", "resistance_gassensor"]
    return [{"key": key} for key in keys], [[reading[key] for key in keys] for reading in readings]


def bme_raw():
    columns, rows = bosch(["label_tag", "sensor_index", "heater_profile_step_index"])
    config = {
        "heaterProfiles": [{"id": "h", "temperatureTimeVectors": [[320, 5]] * 10}],
        "sensorConfigurations": [{"sensorIndex": 0, "heaterProfile": "h"}],
    }
    return json.dumps(
        {"configBody": config, "rawDataBody": {"dataColumns": columns, "dataBlock": rows}}
    )


def bme_specimen():
    columns, rows = bosch(["cycle_step_index", "cycle_id"])
    data = {
        "specimenData": {"label": "Mint"},
        "heaterProfiles": [{"id": 6, "uid": "h", "steps": [{}] * 10}],
        "sensors": [{"id": 9, "index": 0}],
        "sensorConfigs": [{"sensorId": 9, "heaterProfileId": 6}],
        "cycles": [{"id": i, "sensorId": 9} for i in range(6)],
    }
    return json.dumps({"data": data | {"dataColumns": columns, "specimenDataPoints": rows}})


LRN = (
    "% 6\n% 11\n% 9"
    + "\t1" * 10
    + "\n% Key\t"
    + "\t".join(NAMES)
    + "\n"
    + lines("{i}\t{row}\n", "\t")
)
PEN3 = (
    "[Measurement-Method]\nSampleInterval=0.5\n[Channels]\n"
    + "".join(f"{name}\tsome gas\t{i}\n" for i, name in enumerate([*NAMES, *"WXYZ"]))
    + "[Data]\n; 2016/9/21 15:54:16\n"
    + lines("{row}\t0\t0\t0\t0\t1\t{i}\n", "\t")
)
CYRANOSE = (
    '"Sensigent +++ PCNose+ Sensor Values +++ (in kOhms)"\n"6/2/2026","3:8 PM","Heater ON"\n'
    f'"Time","","Battery Raw Reading","Flag",{",".join(NAMES)}\n'
) + lines("25{i}.5, 0, 4095, {flag}, {row}\n", ", ")
SMELL = (
    "#csv_version,1.0.0\n#baseLevel|2023-03-31T14:25:00Z" + ",1.5" * 12 + "\n"
    f"#header:timestamp,{','.join(NAMES).replace('S', 'ch')},humidity,temperature\n"
) + lines("2023-03-31T14:25:0{i}Z,{row},40.5,25.5\n", ",")
SVM = "".join(
    label + "".join(f" {i}:{value}" for i, value in enumerate(row, 1)) + "\n"
    for label, row in zip(LABELS, VALUES, strict=True)
)
SERIAL = "Warming up\n" + "".join(
    f"12:00:0{i}.250 -> " + ", ".join(map("{}:{}".format, NAMES, row)) + "\n"
    for i, row in enumerate(VALUES)
)
FRAME = pd.DataFrame(COLUMNS)

# The files, and the labels of the samples in them.
EXAMPLES = {
    "csv": ({"t.csv": FRAME.to_csv(index=False)}, LABELS),
    "libsvm": ({"t.dat": SVM}, LABELS),
    "xlsx": ({"t.xlsx": saved(lambda f: FRAME.to_excel(f, index=False, startrow=2))}, LABELS),
    "ods": ({"t.ods": saved(lambda f: FRAME.to_excel(f, index=False, engine="odf"))}, LABELS),
    "parquet": ({"t.parquet": saved(pl.DataFrame(COLUMNS).write_parquet)}, LABELS),
    "npy": ({"t.npy": saved(lambda f: np.save(f, VALUES))}, None),
    "npz": ({"t.npz": saved(lambda f: np.savez(f, X=VALUES, label=LABELS))}, LABELS),
    "mat": (
        {"t.mat": saved(lambda f: scipy.io.savemat(f, {"X": VALUES, "label": [1, 2] * 3}))},
        LABELS,
    ),
    "lrn": ({"t.lrn": LRN, "t.cls": "% 6\n" + lines("{i}\t{label}\n", "")}, LABELS),
    "pen3": ({"t.nos": PEN3}, None),
    "cyranose": ({"t.csv": CYRANOSE}, None),
    "serial monitor": ({"t.txt": SERIAL}, None),
    "smell inspector": ({"Green_Tea_2.csv": SMELL}, ["Green_Tea"]),
    "bme raw": ({"air/t.bmerawdata": bme_raw()}, ["air"] * 6),
    "bme specimen": ({"t.bmespecimen": bme_specimen()}, ["Mint"] * 6),
}


def test_every_format_has_an_example(sources):
    found = {preview(sources(files)).format for files, _ in EXAMPLES.values()}
    assert found == {reader.NAME for reader in FORMATS}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_format_gives_its_readings_exactly_and_needs_no_layout(load, name):
    files, labels = EXAMPLES[name]
    got = load(files)
    np.testing.assert_array_equal(np.vstack(got.values)[:, got.records[0].array.sensors], VALUES)
    assert (got.attributes.get("label"), got.problems) == (labels, [])
    assert load(files, **got.reading.layout.to_json()).values == got.values


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_format_cut_off_anywhere_gives_samples_or_a_message_but_no_crash(load, name):
    (path, content), *_ = EXAMPLES[name][0].items()
    for end in range(1, len(content), len(content) // 25):
        try:
            outcome = load({path: content[:end]}).keys[0]
        except InputError as error:
            outcome = str(error)
        assert path.rpartition(".")[0].rpartition("/")[2] in outcome


def test_native_exports_give_their_time_rate_and_clean_air(load):
    [cyranose], [pen3] = load(CYRANOSE).records, load({"t.nos": PEN3}).records
    assert (str(cyranose.time), cyranose.measurement.baseline_s) == ("2026-06-02 15:08:00", 2)
    assert (str(pen3.time), pen3.measurement.rate_hz) == ("2016-09-21 15:54:16", 2)
    assert load(CYRANOSE, baseline_s=1).records[0].measurement.baseline_s is None


def test_libsvm_leaves_out_zeros_and_may_give_a_concentration(load):
    got = load({"t.txt": "1;10.0 1:0.5 3:2\n2;25.5 2:1.5 # a remark\n"})
    assert got.values == [[0.5, 0, 2], [0, 1.5, 0]]
    assert got.attributes == {"concentration": ["10.0", "25.5"], "label": ["1", "2"]}


def test_sheets_can_be_recordings_named_by_their_tabs(load):
    def save(file):
        with pd.ExcelWriter(file) as book:
            for scale, name in enumerate(("mint", "rose", "spare"), 1):
                (FRAME[NAMES] * scale).to_excel(book, sheet_name=name, index=False)

    got = load(
        {"t.xlsx": saved(save)}, kind="curve", sheets=["mint", "rose"], sheet_attribute="odor"
    )
    assert (got.keys, got.attributes) == (["t:mint", "t:rose"], {"odor": ["mint", "rose"]})


def test_an_array_of_three_axes_is_curves(load):
    cube = VALUES.reshape(2, 3, 10)
    got = load({"t.npz": saved(lambda file: np.savez(file, X=cube, y=["a", "b"]))})
    assert (got.values, got.attributes) == (cube.tolist(), {"y": ["a", "b"]})


def test_pickled_objects_are_not_loaded(load):
    with pytest.raises(InputError, match="Python objects"):
        load({"t.npy": saved(lambda file: np.save(file, np.array([{}], object)))})
