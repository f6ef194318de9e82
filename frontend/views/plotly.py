"""Serves plotly.js from its wheel, whose other files do not belong among the static ones."""

import gzip
from functools import cache
from importlib.metadata import version

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.vary import vary_on_headers

from osmia.report.html import plotly_script

PATH = f"assets/plotly-{version('plotly')}.js"


@login_not_required
@cache_control(public=True, max_age=365 * 86_400, immutable=True)
@vary_on_headers("Accept-Encoding")
def script(request: HttpRequest) -> HttpResponse:
    kind = "text/javascript; charset=utf-8"
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(_compressed(), kind, headers={"Content-Encoding": "gzip"})
    return HttpResponse(plotly_script(), kind)


@cache
def _compressed() -> bytes:
    return gzip.compress(plotly_script().encode(), compresslevel=4)
