"""Answers that are saved as a file."""

from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "zip": "application/zip",
}


def download(parts: Iterable[bytes], title: str, suffix: str) -> StreamingHttpResponse:
    name = f"{slugify(title, allow_unicode=True)[:100] or 'osmia'}.{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(parts, _TYPES[name.rpartition(".")[2]], headers=headers)
