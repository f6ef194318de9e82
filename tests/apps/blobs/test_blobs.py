import hashlib
import io
import random
import zipfile
from datetime import timedelta

from django.utils import timezone

from apps.blobs.models import Blob, Chunk
from apps.blobs.reading import open_blob, read_blob
from apps.blobs.store import CHUNK_BYTES, store_blob, store_files
from apps.blobs.work import sweep_blobs


def noise(size):
    return random.Random(size).randbytes(size)


def test_files_of_any_size_come_back_whole_in_order_and_are_stored_once(team):
    sizes = [0, 5, CHUNK_BYTES, 5, CHUNK_BYTES - 1, 2 * CHUNK_BYTES + 7, CHUNK_BYTES, 0]
    contents = [noise(size) for size in sizes]
    blobs = list(store_files(team, map(io.BytesIO, contents)))
    assert [read_blob(blob) for blob in blobs] == contents
    assert [blob.digest for blob in blobs] == [hashlib.sha256(c).hexdigest() for c in contents]
    assert (Blob.objects.count(), Chunk.objects.count()) == (5, 7)


def test_many_small_files_take_few_queries(team, django_assert_max_num_queries):
    with django_assert_max_num_queries(30):
        assert len(list(store_files(team, (io.BytesIO(b"%d" % n) for n in range(500))))) == 500


def test_teams_do_not_share_blobs(team, outsider):
    assert store_blob(team, b"same") != store_blob(outsider.team, b"same")


def test_a_zip_is_read_in_place_across_chunks(team):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("large", noise(CHUNK_BYTES + 100))
        archive.writestr("small", b"last")
    with zipfile.ZipFile(open_blob(store_blob(team, packed.getvalue()))) as archive:
        assert archive.read("small") == b"last"
        assert archive.read("large") == noise(CHUNK_BYTES + 100)


def test_only_old_blobs_that_nothing_refers_to_are_swept(team, queued_run):
    store_blob(team, b"forgotten")
    store_blob(team, b"sent again")
    Blob.objects.update(stored_at=timezone.now() - timedelta(days=2))
    fresh = store_blob(team, b"sent again")
    sweep_blobs()
    assert set(Blob.objects.all()) == {fresh, queued_run.snapshot.manifest}
