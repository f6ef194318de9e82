"""Answers and addresses that leave the application: downloads, and links to pass on."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_TYPES = {"csv": "text/csv; charset=utf-8", "html": "text/html; charset=utf-8"}


def download(parts: Iterable[bytes], title: str, suffix: str) -> StreamingHttpResponse:
    name = f"{slugify(title, allow_unicode=True)[:100] or 'osmia'}.{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(parts, content_type=_TYPES[suffix], headers=headers)


def public_url(request: HttpRequest, path: str) -> str:
    return settings.OSMIA_URL + path if settings.OSMIA_URL else request.build_absolute_uri(path)
