"""What the demo team holds."""

from dataclasses import dataclass
from typing import Any

from osmia.data import Samples
from osmia.simulate.dilutions import dilution_series
from osmia.simulate.experiments import experiment
from osmia.simulate.honey import honey_study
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
            [
                {"analysis": "classification", "target": "label", "recipe": "five-stenches"},
                {"analysis": "health"},
            ],
        ),
        Study(
            "Dilution series (simulated)",
            "One simulated vapour at 2 to 100 ppm, with blanks, on six sensors that also feel the "
            "room's temperature and humidity.",
            dilution_series(),
            [
                {"analysis": "quantification", "target": "concentration"},
                {"analysis": "calibration", "target": "concentration"},
                {"analysis": "health", "target": "concentration"},
            ],
        ),
        Study(
            "Honey adulteration (simulated)",
            "60 simulated jars of honey, pure or cut with syrup, each measured twice on a "
            "32-sensor nose and an 11-sensor tongue. Each instrument sees one of the two syrups.",
            honey_study(),
            [
                {"analysis": name, "target": "label", "validation": {"repeats": 1}}
                for name in ("fusion", "selection")
            ],
        ),
        Study(
            "A flawed study (simulated)",
            "Three simulated odors that are in truth identical, each measured on its own day. "
            "A classifier tells them apart by the sensors' drift; Dataset health shows why.",
            experiment(specimens=15, days=3, separation=0, drift=0.15, confounded=True),
            [{"analysis": "health"}, {"analysis": "classification", "recipe": "lda-svm"}],
        ),
    ]
