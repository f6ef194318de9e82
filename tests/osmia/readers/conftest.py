import io
from types import SimpleNamespace

import numpy as np
import pytest

from osmia.data import Samples
from osmia.readers import Layout, Reading, Source


def _sources(files):
    stored = {p: text.encode() if isinstance(text, str) else text for p, text in files.items()}
    return [Source(p, len(data), lambda data=data: io.BytesIO(data)) for p, data in stored.items()]


@pytest.fixture(scope="session")
def sources():
    """Sources from `{path: text or bytes}`."""
    return _sources


@pytest.fixture(scope="session")
def load():
    """Reads `{path: content}`, or one table's content, with the keywords as the layout."""

    def load(files, keep=(), **layout):
        files = files if isinstance(files, dict) else {"table.csv": files}
        reading = Reading(_sources(files), Layout.parse(layout), keep)
        records = list(reading)
        samples = Samples.from_records(records)
        return SimpleNamespace(
            reading=reading,
            records=records,
            keys=samples.keys,
            attributes=samples.attributes,
            times=samples.times,
            channels=records[0].array.names,
            values=[record.measurement.values.tolist() for record in records],
            problems=[str(problem) for problem in reading.problems],
            findings={finding.code: finding.message for finding in reading.findings},
        )

    return load


@pytest.fixture(scope="session")
def curve():
    """The text of a noisy step response, different for each seed."""

    def curve(seed=0, readings=40, channels=3):
        rng = np.random.default_rng(seed)
        rise = 1 - np.exp(-np.arange(readings).clip(10, None) / 10 + 1)
        values = 50 + np.outer(rise, rng.uniform(5, 20, channels))
        values += rng.normal(0, 0.01, values.shape)
        return "".join("\t".join(f"{value:.5f}" for value in row) + "\n" for row in values)

    return curve
