"""What the server adds to a library call: from POST runs/ until GET says "succeeded"."""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import show, timed

from osmia.analyses import analyze
from osmia.data import Samples
from osmia.simulate import six_odors

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.fixtures.servers import Api, Stack

ROUNDS = 7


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

        for repeats in (1, 10):
            compare(api, dataset, samples, repeats)


def compare(api: Api, dataset: int, samples: Samples, repeats: int) -> None:
    spec = {"recipe": "lda-svm", "validation": {"folds": 5, "repeats": repeats}}

    def submit() -> dict[str, float]:
        run = api.post("runs/", json={"dataset": dataset, "spec": spec}).json()
        # Asking more often would take a core from the run.
        return api.wait(f"runs/{run['id']}/", every=0.1)["metrics"]

    def call() -> dict[str, float | None]:
        return analyze(samples, spec).metrics

    # This also keeps the loading of libraries out of both times.
    assert submit() == call()
    pairs = [(timed(submit, 1)[0], timed(call, 1)[0]) for _ in range(ROUNDS)]
    served_s, direct_s = map(statistics.median, zip(*pairs, strict=True))
    show(
        f"Submit to result, lda-svm, 100 simulated 1,200 x 9 curves, {repeats} x 5-fold",
        served_s,
        note=f"{served_s - direct_s:.2f} s more than the library call's {direct_s:.2f} s",
    )


if __name__ == "__main__":
    main()
