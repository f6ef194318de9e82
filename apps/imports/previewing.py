"""What a draft would store."""

import hashlib
from typing import Any

import orjson
from django.core.cache import cache

from apps.imports.drafts import rename_draft, set_layout
from apps.imports.models import Import
from apps.imports.originals import sources_of
from apps.imports.remembering import layout_for_dataset
from apps.teams.access import Access
from osmia.readers import Layout, Preview, preview

_KEPT_S = 600


def first_look(access: Access, draft: Import) -> None:
    """Starts from the layout remembered for the dataset, and from an exported dataset's name."""
    if draft.layout is None:
        set_layout(access, draft, layout_for_dataset(draft.dataset, sources_of(draft)))
        if name := preview_draft(draft).exported_as:
            rename_draft(access, draft, name)


def preview_draft(draft: Import, layout: dict[str, Any] | None = None) -> Preview:
    """Under its own layout unless another is given. Kept a while, as every edit asks twice."""
    chosen = Layout.parse(draft.layout if layout is None else layout)
    identity = orjson.dumps([draft.pk, draft.created_at, draft.arrived, chosen.to_json()])
    key = f"preview-{hashlib.sha256(identity).hexdigest()}"
    if (seen := cache.get(key)) is None:
        seen = preview(sources_of(draft), chosen)
        cache.set(key, seen, _KEPT_S)
    return seen
