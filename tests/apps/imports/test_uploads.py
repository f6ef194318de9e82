import io

import psutil
import pytest
from urllib3 import encode_multipart_formdata

from apps.errors import TooLarge
from apps.imports.uploads import receive
from osmia import limits
from osmia.errors import InputError


def sent(*fields):
    body, content_type = encode_multipart_formdata(fields)
    return io.BytesIO(body), content_type


def received(*fields):
    body, content_type = sent(*fields)
    with receive(body.read, content_type) as upload:
        return {source.path: source.read() for source in upload.sources}


def test_paths_go_with_the_files_in_order_however_they_are_spelled():
    files = [("files", ("a.csv", b"1\r\n--2")), ("files", ("a.csv", b""))]
    paths = [("paths", "mint\\a.csv"), ("paths", "/./cafe\u0301//a.csv")]
    assert received(*files, *paths) == {"mint/a.csv": b"1\r\n--2", "café/a.csv": b""}


def test_without_paths_a_file_keeps_the_folders_in_its_name():
    assert list(received(("files", ("mint/a.csv", b"1")))) == ["mint/a.csv"]


def test_thousands_of_files_hold_no_file_open_and_leave_none_behind():
    body, content_type = sent(*[("files", (f"{i}.csv", b"1,2")) for i in range(3_000)])
    open_before = psutil.Process().num_fds()
    with receive(body.read, content_type) as upload:
        assert len(upload.sources) == 3_000
        assert psutil.Process().num_fds() <= open_before
    with pytest.raises(FileNotFoundError):
        upload.sources[0].open()


@pytest.mark.parametrize(("limit", "value"), [("FILES", 2), ("UPLOAD_BYTES", 300_000)])
def test_too_much_is_refused_before_the_rest_is_read(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    body, content_type = sent(*[("files", (f"{i}.csv", bytes(200_000))) for i in range(20)])
    with pytest.raises(TooLarge), receive(body.read, content_type):
        pass
    assert body.tell() < 1_000_000


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ([("paths", "a.csv")], "no files"),
        ([("file", ("a.csv", b"1"))], "the field file"),
        ([("files", "a.csv")], "as a file"),
        ([("files", ("a.csv", b"1")), ("paths", "a"), ("paths", "b")], "1 file but 2 paths"),
        ([("files", ("a.csv", b"1")), ("paths", "../a.csv")], "Cannot use the path"),
        ([("files", ("a.csv", b"1")), ("paths", "a" * 501)], "500 characters"),
    ],
)
def test_a_body_that_cannot_be_used_is_refused_with_the_cause(fields, message):
    with pytest.raises(InputError, match=message):
        received(*fields)


def test_a_body_that_is_cut_off_is_refused():
    body, content_type = sent(("files", ("a.csv", bytes(1_000))))
    body.truncate(600)
    with pytest.raises(InputError, match="cut off"), receive(body.read, content_type):
        pass
