"""An import before it is queued: starting one and changing how it will be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404

from apps.arrays.models import Array
from apps.datasets.models import Dataset
from apps.errors import Conflict
from apps.imports.models import Import
from apps.imports.uploads import check_limits
from apps.teams.access import Access
from apps.teams.models import Role
from apps.text import check_text, clean_name
from osmia import limits
from osmia.errors import InputError
from osmia.readers import Layout

NEW_ARRAY = "new"
_UNDO_STEPS = 30


def create_draft(
    access: Access, dataset: Dataset | None, name: str, file_count: int, size: int
) -> Import:
    """The totals are those announced, so that too much is refused before it is sent."""
    access.require(Role.MEMBER)
    check_limits(file_count, size)
    return Import.objects.create(
        team=access.team,
        dataset=dataset,
        name=clean_name(name.strip()[: limits.NAME_LENGTH] or "Recordings"),
        file_count=file_count,
        created_by=access.user,
    )


@contextmanager
def editing(access: Access, draft: Import) -> Iterator[None]:
    """A transaction in which `draft` is fresh and still a draft; then saves it."""
    access.require(Role.MEMBER)
    with transaction.atomic():
        try:
            draft.refresh_from_db(from_queryset=Import.objects.select_for_update(no_key=True))
        except Import.DoesNotExist:
            raise Http404("This import has been discarded.") from None
        if draft.job_id:
            raise Conflict("This import has already been started.")
        yield
        draft.save()


def set_layout(access: Access, draft: Import, layout: Layout) -> None:
    chosen = layout.to_json()
    with editing(access, draft):
        if draft.layout is not None and chosen != draft.layout:
            draft.earlier_layouts = [*draft.earlier_layouts, draft.layout][-_UNDO_STEPS:]
        draft.layout = chosen


def undo_layout(access: Access, draft: Import) -> None:
    with editing(access, draft):
        if draft.earlier_layouts:
            draft.layout = draft.earlier_layouts.pop()


def rename_draft(access: Access, draft: Import, name: str) -> None:
    with editing(access, draft):
        draft.name = clean_name(name)


def choose_array(access: Access, draft: Import, choice: str) -> None:
    """An array's id, NEW_ARRAY, or nothing to go by the channels."""
    if choice not in ("", NEW_ARRAY) and not (choice.isdecimal() and len(choice) < 19):
        raise InputError(f"array: Give an array's id, or {NEW_ARRAY}.", field="array")
    with editing(access, draft):
        draft.unrelated = choice == NEW_ARRAY
        draft.array = access.get(Array, int(choice)) if choice.isdecimal() else None


def set_key_prefix(access: Access, draft: Import, prefix: str) -> None:
    with editing(access, draft):
        draft.key_prefix = check_text(prefix.strip(), "key_prefix", limits.NAME_LENGTH)
