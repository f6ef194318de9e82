"""What the server adds to a library call: from POST runs/ until GET says "succeeded"."""

import sys
import tempfile
from pathlib import Path

from timing import show, timed

from osmia.analyses import analyze
from osmia.simulate import six_odors

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.fixtures.servers import Stack

SPEC = {"recipe": "lda-svm", "validation": {"folds": 5, "repeats": 10}}


def main() -> None:
    samples = six_odors()
    with tempfile.TemporaryDirectory() as folder, Stack(folder) as stack:
        api = stack.add_user("benchmark", "benchmark").api
        dataset = api.post("datasets/", json={"name": "Six odors"}).json()["id"]
        for record in samples.records():
            body = {
                "sample": record.key,
                "attributes": record.attributes,
                "channels": record.array.names,
                "rate_hz": record.array.rate_hz,
                "baseline_s": record.array.baseline_s,
                "values": record.measurement.values.tolist(),
            }
            api.post(f"datasets/{dataset}/measurements/", json=body).raise_for_status()

        def submit() -> dict[str, float]:
            run = api.post("runs/", json={"dataset": dataset, "spec": SPEC}).json()
            return api.wait(f"runs/{run['id']}/", every=0.03)["metrics"]

        # Neither side is timed while it loads its libraries.
        submit()
        analyze(samples, SPEC)
        served_s, served = timed(submit, rounds=7)
        direct_s, direct = timed(lambda: analyze(samples, SPEC).metrics, rounds=7)
    assert served == direct, (served, direct)
    show("Library call, 100 simulated 1,200 x 9 curves, lda-svm", direct_s)
    show("The same, from submit to result", served_s, note=f"adds {served_s - direct_s:.2f} s")


if __name__ == "__main__":
    main()
