"""The layout that last worked for an array, offered again for files that it fits."""

from collections.abc import Iterator, Sequence

from django.db.models import Max, QuerySet

from apps.arrays.models import Array
from apps.datasets.models import Dataset
from apps.imports.models import Import
from osmia.readers import Layout, Preview, Source, preview

_MOST_TRIED = 6


def layout_for_dataset(dataset: Dataset | None, sources: Sequence[Source]) -> Layout:
    """What worked for one of the dataset's own arrays, if it fits; otherwise the empty layout."""
    if dataset is not None:
        for earlier, _ in _fitting(dataset.arrays.all(), sources):
            return Layout.parse(earlier.layout)
    return Layout()


def offer_from_team(draft: Import, sources: Sequence[Source]) -> Import | None:
    """An earlier import of the team whose layout fits. It is for the user to take or leave."""
    for earlier, seen in _fitting(Array.objects.filter(Array.VISIBLE, team=draft.team), sources):
        # Any two instruments with eight unnamed columns look alike; their file names do not.
        named = not all(column.original.isdigit() for column in seen.columns)
        if named or seen.layout.path:
            return earlier
    return None


def _fitting(
    arrays: QuerySet[Array], sources: Sequence[Source]
) -> Iterator[tuple[Import, Preview]]:
    latest = arrays.annotate(latest=Max("imports")).values("latest")
    corrected = Import.objects.filter(pk__in=latest).exclude(layout={})
    for earlier in corrected.only("layout", "name")[:_MOST_TRIED]:
        # Files that were read without a correction have nothing to pass on.
        if not set(earlier.layout or ()) - {"group"}:
            continue
        seen = preview(sources, Layout.parse(earlier.layout))
        known = {(a.definition.kind, frozenset(a.definition.names)) for a in earlier.arrays.all()}
        found = {(array.kind, frozenset(array.names)) for array in seen.arrays}
        if found and found <= known and not seen.error and not seen.unmatched:
            yield earlier, seen
