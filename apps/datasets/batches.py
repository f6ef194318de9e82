"""Storing many records, all or nothing: short hidden transactions, then one that shows them."""

from collections.abc import Container, Iterable
from dataclasses import asdict, dataclass, field

from apps.arrays.definitions import draft_array, publish_array
from apps.arrays.models import Array
from apps.datasets import rows
from apps.datasets.datasets import changing, locked
from apps.datasets.discarding import discard_abandoned, discard_batch
from apps.datasets.matching import ambient_names, match_array
from apps.datasets.models import Batch, Dataset, Measurement, Sample
from apps.datasets.staging import Counts, stage
from apps.errors import Conflict
from apps.jobs.models import Job
from apps.teams.access import Access
from apps.teams.models import Role
from osmia.data import Record, SensorArray
from osmia.errors import InputError
from osmia.findings import Finding, name_some

_ROWS_AT_ONCE = 500
_BYTES_AT_ONCE = 8 * 2**20


@dataclass
class BatchWriter:
    """Use as a context manager: leaving it by any way but `publish` discards what was written.

    With `array`, every record must fit that array. Jobs that write to one dataset share a lane.
    """

    access: Access
    dataset: Dataset
    job: Job | None = None
    array: Array | None = None
    counts: Counts = field(default_factory=Counts, init=False)
    # By the name that the records give each array.
    arrays: dict[str, Array] = field(default_factory=dict, init=False)

    def __enter__(self) -> "BatchWriter":
        self.access.require(Role.MEMBER)
        discard_abandoned(self.dataset.batches.all())
        self.batch = self.dataset.batches.create(
            job=self.job, attempt=self.job.attempt if self.job else 0
        )
        self._types: dict[str, str] = {}
        return self

    def __exit__(self, *_: object) -> None:
        discard_batch(self.batch)

    def write(self, records: Iterable[Record], excluded: Container[str] = ()) -> None:
        """New samples whose keys are in `excluded` start out excluded."""
        waiting: list[tuple[Sample, Measurement]] = []
        size = 0
        for record in records:
            measurement = rows.measurement_row(self.dataset, self._array_for(record.array), record)
            sample = rows.sample_row(self.dataset, record)
            sample.excluded = record.key in excluded
            waiting.append((sample, measurement))
            size += len(measurement.stored)
            if len(waiting) >= _ROWS_AT_ONCE or size >= _BYTES_AT_ONCE:
                self._flush(waiting)
                waiting, size = [], 0
        self._flush(waiting)

    def publish(
        self, *, group: str | None = None, simulated: bool = False, findings: Iterable[Finding] = ()
    ) -> None:
        """`group` is taken if the dataset has none yet. `findings` reappear in runs."""
        dataset = self.dataset
        with changing(dataset):
            self._check_still_wanted()
            self._apply_additions()
            rows.widen_types(dataset.attribute_types, self._types.items())
            dataset.sample_count += self.counts.samples
            dataset.simulated |= simulated
            dataset.provisional = False
            if not dataset.group and group in dataset.attribute_types:
                dataset.group = str(group)
            for array in self.arrays.values():
                if array.draft:
                    publish_array(array, dataset.name)
            dataset.arrays.add(*self.arrays.values())
            self.batch.drafts.clear()
            self.batch.findings = [asdict(finding) for finding in findings]
            self.batch.published = True
            self.batch.save()

    def _flush(self, waiting: list[tuple[Sample, Measurement]]) -> None:
        with locked(self.dataset):
            self._check_still_wanted()
            changed = stage(self.batch, waiting, self.counts)
        rows.widen_types(self._types, rows.types_of(changed))

    def _check_still_wanted(self) -> None:
        rows.check_room(self.dataset, self.counts.samples)
        if not Batch.objects.filter(pk=self.batch.pk, abandoned=False).exists():
            raise Conflict("The import was stopped.")

    def _array_for(self, given: SensorArray) -> Array:
        if given.name not in self.arrays:
            array = self.array or match_array(self.dataset, given, self.arrays.values())
            if array is None:
                with locked(self.dataset):
                    array = draft_array(self.access, given)
                    self.batch.drafts.add(array)
            elif ambient := (ambient_names(given) - ambient_names(array.definition)) & set(
                array.definition.names
            ):
                raise InputError(
                    f"These files have {name_some(sorted(ambient))} as ambient, but the array "
                    f"{array.name} does not. Change the roles in one of them."
                )
            self.arrays[given.name] = array
        return self.arrays[given.name]

    def _apply_additions(self) -> None:
        additions = self.batch.additions.select_related("sample").order_by("pk")
        while some := list(additions[:_ROWS_AT_ONCE]):
            samples: dict[int, Sample] = {}
            for addition in some:
                sample = samples.setdefault(addition.sample_id, addition.sample)
                rows.fill_in(sample, addition.attributes, addition.time)
            rows.save_details(samples.values())
            additions.filter(pk__lte=some[-1].pk).delete()
