"""What files leave unsaid, but the array that they go onto knows."""

from collections.abc import Sequence

from apps.arrays.models import Array
from apps.datasets.models import Dataset
from osmia.data import SensorArray
from osmia.readers import Layout, Preview, Source, preview


def complete_layout(
    layout: Layout, sources: Sequence[Source], dataset: Dataset | None, chosen: Array | None = None
) -> Layout:
    """Recordings with no clock take their array's rate, and a lone one is not taken for a table.

    The result is not remembered as a correction, so that later files follow a changed array.
    """
    arrays = [chosen] if chosen else dataset.arrays.all() if dataset else []
    known = [array.definition for array in arrays]
    if layout.rate_hz or layout.kind == "vector" or all(a.kind == "vector" for a in known):
        return layout
    seen = preview(sources, layout)
    array = _only_array(seen, known)
    if array is None or array.kind != "curve":
        return layout
    if seen.arrays[0].kind == "curve":
        unsaid = any(finding.code == "rate-assumed" for finding in seen.findings)
    else:
        unsaid = not any(column.role in ("attribute", "key") for column in seen.columns)
    if not unsaid:
        return layout
    return layout.model_copy(update={"kind": "curve", "rate_hz": array.rate_hz})


def _only_array(seen: Preview, known: list[SensorArray]) -> SensorArray | None:
    """The one array that has the channels of all the files."""
    given = {frozenset(array.names) for array in seen.arrays}
    fitting = [array for array in known if {frozenset(array.names)} == given]
    return fitting[0] if len(fitting) == 1 else None
