from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone

from apps.bin.binning import move_to_bin
from apps.bin.erasing import empty_bin
from apps.blobs.models import Blob
from apps.datasets.models import Dataset
from apps.errors import Conflict, TooLarge
from apps.imports import drafts
from apps.imports.models import Import, Original
from apps.imports.originals import add_files
from apps.imports.starting import reopen_import, start_import
from apps.imports.tidying import discard_import
from apps.jobs.kinds import do_chores
from osmia import limits
from osmia.errors import InputError
from osmia.readers import Layout
from tests.fixtures.uploads import NOSE, TONGUE, recordings, sources


@pytest.fixture
def draft(owner):
    """One of its two files has arrived."""
    draft = drafts.create_draft(owner, None, "Herbs", 2, 200)
    add_files(owner, draft, sources({"nose.csv": NOSE}))
    return draft


def test_the_dataset_is_made_only_when_a_whole_draft_is_started(owner, draft):
    with pytest.raises(Conflict, match="Only 1 of 2"):
        start_import(owner, draft)
    assert not Dataset.objects.exists()
    add_files(owner, draft, sources({"tongue.csv": TONGUE}))
    start_import(owner, draft)
    with pytest.raises(Conflict, match="already been started"):
        start_import(owner, draft)
    assert Dataset.objects.get().name == "Herbs"


def test_a_batch_sent_again_changes_nothing(owner, draft):
    add_files(owner, draft, sources({"nose.csv": NOSE}))
    assert (draft.arrived, draft.size) == (1, len(NOSE))


def test_two_files_under_one_path_and_more_files_than_announced_are_refused(owner, draft):
    with pytest.raises(InputError, match=r"both called nose\.csv"):
        add_files(owner, draft, sources({"nose.csv": TONGUE}))
    with pytest.raises(Conflict):
        add_files(owner, draft, sources(recordings()))
    assert Original.objects.count() == 1


def test_the_limits_hold_for_what_is_announced_and_across_batches(owner, draft, monkeypatch):
    with pytest.raises(TooLarge, match="100,000 files"):
        drafts.create_draft(owner, None, "Many", limits.FILES + 1, 1)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(NOSE) + len(TONGUE) - 1)
    with pytest.raises(TooLarge):
        add_files(owner, draft, sources({"tongue.csv": TONGUE}))


def test_undo_goes_back_one_layout_at_a_time(owner, draft):
    for rate in (None, 2, 2, 3):
        drafts.set_layout(owner, draft, Layout(rate_hz=rate))
    drafts.undo_layout(owner, draft)
    assert draft.layout == {"rate_hz": 2}
    drafts.undo_layout(owner, draft)
    drafts.undo_layout(owner, draft)
    assert draft.layout == {}


def test_a_viewer_changes_nothing(viewer, draft):
    for change in (start_import, discard_import, reopen_import, drafts.undo_layout):
        with pytest.raises(PermissionDenied):
            change(viewer, draft)
    with pytest.raises(PermissionDenied):
        drafts.create_draft(viewer, None, "Mine", 1, 1)


def test_another_teams_array_cannot_be_chosen(owner, outsider, draft, store, samples):
    theirs = store(samples, access=outsider).arrays.get()
    with pytest.raises(Http404):
        drafts.choose_array(owner, draft, str(theirs.pk))


def test_discarding_deletes_the_files_that_nothing_else_needs(owner, draft, bring):
    add_files(owner, draft, sources({"tongue.csv": TONGUE}))
    stored = bring({"nose.csv": NOSE})
    discard_import(owner, draft)
    sizes = set(Blob.objects.values_list("size", flat=True))
    assert len(NOSE) in sizes
    assert len(TONGUE) not in sizes
    for change in (discard_import, reopen_import):
        with pytest.raises(Conflict):
            change(owner, stored)


def test_abandoned_drafts_and_failures_go_after_a_week(owner, draft, bring):
    stored, _failed = bring({"nose.csv": NOSE}), bring({"notes.md": b"Nothing"})
    Import.objects.update(updated_at=timezone.now() - timedelta(days=limits.DRAFT_DAYS + 1))
    fresh = drafts.create_draft(owner, None, "Fresh", 1, 1)
    do_chores()
    assert set(Import.objects.all()) == {stored, fresh}


def test_erasing_a_dataset_erases_its_originals(owner, empty, bring):
    original = bring({"nose.csv": NOSE}).originals.get().blob_id
    move_to_bin(owner, empty)
    empty_bin(owner)
    assert not Blob.objects.filter(pk=original).exists()
