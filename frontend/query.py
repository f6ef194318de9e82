"""Reading the parts of an address that say which rows to show."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from apps.datasets.selection import Selection

PAGE_SIZE = 50
# `?is.label=mint&is.label=rose` keeps the samples whose label is either.
_ATTRIBUTE = "is."
_PLAIN = ("search", "role", "excluded")


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def whole_numbers(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]


def selection_in(query: QueryDict) -> Selection:
    return Selection(
        search=query.get("search", "").strip(),
        attributes={
            key.removeprefix(_ATTRIBUTE): values
            for key, values in query.lists()
            if key.startswith(_ATTRIBUTE)
        },
        role=query.get("role", ""),
        excluded={"yes": True, "no": False}.get(query.get("excluded", "")),
        ids=whole_numbers(query.getlist("id")) if "id" in query else None,
    )


def filter_in(query: QueryDict) -> QueryDict:
    """Only the parts that choose samples, to carry from one page to the next."""
    kept = QueryDict(mutable=True)
    for key, values in query.lists():
        if key.startswith(_ATTRIBUTE) or (key in _PLAIN and any(values)):
            kept.setlist(key, list(values))
    return kept


def toggled(query: QueryDict, attribute: str, value: str) -> str:
    """The filter with this value of an attribute added or, if it is there, taken out."""
    changed = filter_in(query)
    values = changed.getlist(_ATTRIBUTE + attribute)
    others = [other for other in values if other != value]
    changed.setlist(_ATTRIBUTE + attribute, others if value in values else [*values, value])
    return changed.urlencode()
