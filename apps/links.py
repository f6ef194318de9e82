"""Addresses that are handed to other people."""

from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    """At the public address, if there is one, whichever way the maker reached the server."""
    return settings.OSMIA_URL + path if settings.OSMIA_URL else request.build_absolute_uri(path)
