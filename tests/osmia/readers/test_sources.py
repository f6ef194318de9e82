import io
import tracemalloc
import zipfile
from collections import deque

import pytest

from osmia import limits
from osmia.errors import InputError
from osmia.readers import Reading, find_sources, read, unpack


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return packed.getvalue()


def test_documents_and_pictures_are_passed_over_and_listed(load, curve):
    extras = {
        "README.txt": "2 odors",
        "a/rig.png": b"\x89PNG",
        "notes.txt": "Run 1 went very well indeed",
    }
    got = load({"a/1.txt": curve(), "b/1.txt": curve(1), "__MACOSX/a/._1.txt": b"\0"} | extras)
    assert (got.keys, got.problems) == (["a/1", "b/1"], [])
    assert {skipped.file for skipped in got.reading.skipped} == set(extras)


def test_a_zip_for_each_class_stands_for_its_folder(load, curve):
    got = load(
        {"mint.zip": zipped({"1.txt": curve()}), "rose.zip": zipped({"rose/1.txt": curve(1)})}
    )
    assert got.keys == ["mint/1", "rose/1"]


def test_unpacking_twice_changes_nothing(sources):
    once = unpack(sources({"up.zip": zipped({"top/a/1.txt": "1", "top/../b/1.txt": "2"})}))
    assert [(s.top, s.path) for s in unpack(once)] == [("top", "a/1.txt"), ("top", "b/1.txt")]


def test_several_folders_on_disk_keep_their_names(tmp_path, curve):
    for seed, name in enumerate(("mint", "rose")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "1.txt").write_text(curve(seed))
    assert read([tmp_path / "mint", tmp_path / "rose"]).attributes["label"] == ["mint", "rose"]
    with pytest.raises(InputError, match="no file or folder"):
        find_sources([tmp_path / "lilac"])


def test_a_damaged_zip_is_refused_by_name(load):
    with pytest.raises(InputError, match=r"up\.zip is damaged"):
        load({"up.zip": zipped({"1.txt": "1"})[:-9]})


@pytest.mark.parametrize(
    ("limit", "value", "said"),
    [
        ("FILES", 1, "more than 1 files"),
        ("UNPACKED_BYTES", 1500, "unpack to more than"),
        ("UPLOAD_BYTES", 1000, "1.txt is larger than"),
        ("CHANNELS", 2, "more than 2 columns"),
        ("READINGS", 39, "more than 39 readings"),
        ("CELLS", 100, "more than 100 values"),
    ],
)
def test_input_past_a_limit_is_refused(load, curve, monkeypatch, limit, value, said):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=said):
        load({"up.zip": zipped({"a/1.txt": curve(), "b/1.txt": curve(1)})})


def test_streaming_does_not_keep_the_files_that_it_has_read(sources, curve):
    body = curve(readings=2500)

    def peak(count):
        files = sources({f"{i % 2}/{i}.txt": f"{body}{i}.5\t1.5\t2.5\n" for i in range(count)})
        tracemalloc.start()
        deque(Reading(files), maxlen=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    assert peak(300) < 1.5 * peak(30)


def test_a_file_named_alone_brings_its_labels_along(tmp_path):
    for name in ("a.lrn", "a.cls", "b.cls"):
        (tmp_path / name).touch()
    assert [source.path for source in find_sources([tmp_path / "a.lrn"])] == ["a.lrn", "a.cls"]
