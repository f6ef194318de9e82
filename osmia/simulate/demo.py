"""What the demo team holds."""

from dataclasses import dataclass
from typing import Any

from osmia.data import Samples
from osmia.simulate.odors import six_odors


@dataclass(frozen=True)
class Study:
    """A dataset, and the specs to run on it."""

    name: str
    description: str
    samples: Samples
    specs: list[dict[str, Any]]


def studies() -> list[Study]:
    return [
        Study(
            "Six odors (simulated)",
            "100 simulated recordings on nine metal-oxide sensors, measured in random order over "
            "five days. Steam and isovaleric acid are the hardest to tell apart.",
            six_odors(),
            [{"analysis": "classification", "target": "label", "recipe": "five-stenches"}],
        ),
    ]
