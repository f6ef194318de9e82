from apps.datasets.discarding import discard_abandoned
from apps.datasets.models import Batch
from apps.jobs.kinds import chore


@chore
def discard_leftovers() -> None:
    discard_abandoned(Batch.objects.all())
