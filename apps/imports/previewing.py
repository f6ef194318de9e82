"""What a draft would store."""

import hashlib
from typing import Any

import orjson
from django.core.cache import cache

from apps.imports.completing import complete_layout
from apps.imports.drafts import rename_draft, set_layout
from apps.imports.models import Import
from apps.imports.originals import sources_of
from apps.imports.remembering import layout_for_dataset
from apps.teams.access import Access
from osmia.readers import Layout, Preview, Reading, preview

_KEPT_S = 600


class DraftPreview(Preview):
    """`keys` are those of every sample if the preview is complete, and else of the first few."""

    keys: list[str] = []
    exported_as: str = ""


def first_look(access: Access, draft: Import) -> None:
    """Starts from the layout remembered for the dataset, and from an exported dataset's name."""
    if draft.layout is None:
        set_layout(access, draft, layout_for_dataset(draft.dataset, sources_of(draft)))
        if name := preview_draft(draft).exported_as:
            rename_draft(access, draft, name)


def preview_draft(draft: Import, layout: dict[str, Any] | None = None) -> DraftPreview:
    """Under its own layout unless another is given. Kept a while, as every edit asks twice."""
    chosen = Layout.parse(draft.layout if layout is None else layout)
    identity = orjson.dumps(
        [draft.pk, draft.created_at, draft.arrived, draft.array_id, chosen.to_json()]
    )
    key = f"preview-{hashlib.sha256(identity).hexdigest()}"
    if (seen := cache.get(key)) is None:
        seen = _look(draft, chosen)
        cache.set(key, seen, _KEPT_S)
    return seen


def _look(draft: Import, layout: Layout) -> DraftPreview:
    sources = sources_of(draft)
    layout = complete_layout(layout, sources, draft.dataset, draft.array)
    seen = DraftPreview.model_construct(**vars(preview(sources, layout)))
    seen.keys = [sample.key for sample in seen.first_samples]
    if seen.error:
        return seen
    # Keys matter only where there are samples for them to meet.
    if seen.complete and draft.dataset and draft.dataset.sample_count:
        seen.keys = list(dict.fromkeys(record.key for record in Reading(sources, layout)))
    if not seen.columns and (archive := Reading(sources).archive):
        seen.exported_as = archive.header.name
    return seen
