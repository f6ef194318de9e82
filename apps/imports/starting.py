"""Queueing an import, and taking back one that did not succeed."""

import posixpath
from collections.abc import Sequence

from django.db import transaction

from apps.datasets.datasets import create_dataset
from apps.datasets.models import Dataset
from apps.errors import Conflict
from apps.imports import drafts
from apps.imports.models import Import
from apps.imports.originals import add_files
from apps.imports.tidying import discard_import, discard_provisional
from apps.jobs.models import Job, Status
from apps.jobs.queue import enqueue
from apps.teams.access import Access
from apps.teams.models import Role
from osmia.errors import InputError
from osmia.readers import Layout, Source

KIND = "import"


def start_import(access: Access, draft: Import) -> None:
    """A draft without a dataset gets a new one of its name, which shows once it is filled."""
    with drafts.editing(access, draft):
        if not draft.whole:
            raise Conflict(f"Only {draft.arrived:,} of {draft.file_count:,} files have arrived.")
        if draft.dataset is None:
            draft.dataset = create_dataset(access, draft.name)
            draft.dataset.provisional = True
            draft.dataset.save(update_fields=["provisional"])
        draft.job = enqueue(access, KIND, lane=f"dataset-{draft.dataset.pk}")


def import_files(
    access: Access,
    dataset: Dataset,
    sources: Sequence[Source],
    layout: Layout | None = None,
    *,
    array: str = "",
    key_prefix: str = "",
) -> Import:
    """All steps at once. Without a layout, the dataset's remembered one is used if it fits."""
    paths = {source.path for source in sources}
    size = sum(source.size for source in sources)
    draft = drafts.create_draft(access, dataset, posixpath.commonpath(paths), len(paths), size)
    try:
        drafts.choose_array(access, draft, array)
        drafts.set_key_prefix(access, draft, key_prefix)
        if layout is not None:
            drafts.set_layout(access, draft, layout)
        add_files(access, draft, sources)
    except InputError:
        discard_import(access, draft)
        raise
    start_import(access, draft)
    return draft


@transaction.atomic
def reopen_import(access: Access, upload: Import) -> None:
    """Makes a failed or cancelled import a draft again, with its files and choices."""
    access.require(Role.MEMBER)
    stopped = Job.objects.filter(status__in=(Status.FAILED, Status.CANCELLED))
    if not Import.objects.filter(pk=upload.pk, job__in=stopped).update(job=None):
        raise Conflict("Only an import that failed or was cancelled can be changed.")
    upload.job = upload.outcome = None
    made_for_it = list(Dataset.objects.filter(imports=upload, provisional=True))
    if made_for_it:
        upload.dataset = None
    upload.save(update_fields=["dataset", "outcome", "updated_at"])
    discard_provisional(made_for_it)
