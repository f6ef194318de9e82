"""The layout that last worked for an array, offered again for files that it fits."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from django.db.models import Max, QuerySet

from apps.arrays.models import Array
from apps.datasets.models import Dataset
from apps.imports.models import Import
from osmia.readers import Layout, Preview, Source, preview

_MOST_CONSIDERED, _MOST_TRIED = 50, 5
# With any of these, a layout can find other columns than a guess does.
_RESHAPING = {"encoding", "separator", "header", "transpose"}


def layout_for_dataset(dataset: Dataset | None, sources: Sequence[Source]) -> Layout:
    """What worked for one of the dataset's own arrays, if it fits; otherwise the empty layout."""
    if dataset is not None:
        for earlier in _fitting(_latest(dataset.arrays.all()), sources):
            return Layout.parse(earlier.layout)
    return Layout()


def offer_from_team(draft: Import, sources: Sequence[Source], guessed: Preview) -> Import | None:
    """An earlier import of the team whose layout fits. It is for the user to take or leave."""
    columns = {column.original for column in guessed.columns}
    latest = _latest(Array.objects.filter(Array.VISIBLE, team=draft.team))
    return next(_fitting((one for one in latest if _promising(one, columns)), sources), None)


def _latest(arrays: QuerySet[Array]) -> list[Import]:
    """Each array's last import, unless that needed no correction and so has none to pass on."""
    last = Import.objects.filter(pk__in=arrays.annotate(last=Max("imports")).values("last"))
    found = last.only("layout", "name").prefetch_related("arrays")[:_MOST_CONSIDERED]
    return [earlier for earlier in found if set(earlier.layout or ()) - {"group"}]


def _promising(earlier: Import, columns: set[str]) -> bool:
    """A look at the columns' names, which saves reading the files once more."""
    layout = Layout.parse(earlier.layout)
    # Any two instruments with eight unnamed columns look alike; their file names do not.
    if all(name.isdigit() for name in columns) and not layout.path:
        return False
    offered = columns | set(layout.rename.values())
    return bool(layout.model_fields_set & _RESHAPING) or any(
        set(array.definition.names) <= offered for array in earlier.arrays.all()
    )


def _fitting(imports: Iterable[Import], sources: Sequence[Source]) -> Iterator[Import]:
    for earlier in islice(imports, _MOST_TRIED):
        seen = preview(sources, Layout.parse(earlier.layout))
        known = {(a.definition.kind, frozenset(a.definition.names)) for a in earlier.arrays.all()}
        found = {(array.kind, frozenset(array.names)) for array in seen.arrays}
        if found and found <= known and not seen.error and not seen.unmatched:
            yield earlier
