import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = [
    "tests.fixtures.lab",
    "tests.fixtures.uploads",
    "tests.fixtures.stack",
    "tests.fixtures.browser",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of other people's measurements, which may not be shipped with the project."""
    beside = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("OSMIA_TEST_DATA", beside))
    if not folder.is_dir():
        pytest.skip("Set OSMIA_TEST_DATA to a folder of the public data sets.")
    return folder
