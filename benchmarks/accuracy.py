"""Auto and the textbook recipes on public measurements, with the controls.

OSMIA_TEST_DATA=FOLDER python benchmarks/accuracy.py
"""

import os
from pathlib import Path

from real_sets import LAYOUTS
from timing import timed

from osmia.analyses import analyze
from osmia.readers import read

TEXTBOOK = {"compare": ["lda-svm", "random-forest"]}
ETHANOL = {"analysis": "quantification", "compare": ["pls", "random-forest"]}
CASES = [
    ("wine", TEXTBOOK | {"validation": {"scheme": "leave-one-out", "group": "bottle"}}),
    *(("coffee", TEXTBOOK | {"seed": seed}) for seed in range(3)),
    ("cyranose", TEXTBOOK),
    ("drift", TEXTBOOK),
    ("ethanol", ETHANOL),
    ("ethanol", ETHANOL | {"validation": {"scheme": "leave-one-level-out"}}),
]

if __name__ == "__main__":
    for name, spec in CASES:
        samples = read([Path(os.environ["OSMIA_TEST_DATA"], name)], LAYOUTS.get(name))
        seconds, result = timed(lambda samples=samples, spec=spec: analyze(samples, spec), 1)
        print(f"\n{name}, {spec}, {seconds:.1f} s\n{result.summary}")
        for row in result.rows("scores"):
            print(f"  {row['name']:50} {row['value']:.4f}")
