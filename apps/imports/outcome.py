"""What an import stored, left out and noticed."""

from django.db.models import Exists, OuterRef
from pydantic import BaseModel, Field

from apps.datasets.models import PUBLISHED, Dataset, Measurement
from apps.datasets.selection import samples_of
from osmia.findings import Finding
from osmia.readers import Problem, Reading, Skipped

MOST_LISTED = 1_000


class Unmatched(BaseModel):
    """The dataset's samples that have no measurement on one of its arrays."""

    array: str
    count: int
    keys: list[str]


class Outcome(BaseModel):
    """Each list stops at 1,000 entries."""

    samples: int = Field(0, description="New samples.")
    measurements: int = 0
    joined: int = Field(0, description="Measurements added to samples that were there before.")
    repeats: int = Field(0, description="Measurements that were already stored.")
    repeated_keys: list[str] = Field([], description="The first few of those.")
    unmatched: list[Unmatched] = []
    skipped_count: int = 0
    skipped: list[Skipped] = []
    problems: list[Problem] = []
    findings: list[Finding] = []

    @classmethod
    def of(cls, reading: Reading) -> "Outcome":
        return cls(
            skipped_count=len(reading.skipped),
            skipped=reading.skipped[:MOST_LISTED],
            problems=reading.problems[:MOST_LISTED],
            findings=list(reading.findings),
        )


def unmatched_keys(dataset: Dataset) -> list[Unmatched]:
    arrays = list(dataset.arrays.all())
    unmatched = []
    for array in arrays if len(arrays) > 1 else ():
        measured = Measurement.objects.filter(PUBLISHED, sample=OuterRef("pk"), array=array)
        keys = samples_of(dataset).filter(~Exists(measured)).values_list("key", flat=True)
        if count := keys.count():
            unmatched.append(Unmatched(array=array.name, count=count, keys=keys[:MOST_LISTED]))
    return unmatched
