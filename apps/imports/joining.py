"""Foretells, from a preview, how files will meet the samples that a dataset already has."""

from apps.arrays.models import Array
from apps.datasets.matching import match_array
from apps.datasets.models import Dataset
from apps.datasets.selection import samples_of
from apps.imports.fitting import check_fits, unrelated_error
from apps.imports.models import Import
from apps.imports.previewing import DraftPreview
from osmia.errors import InputError
from osmia.findings import Finding, counted, name_some

_KEYS_AT_ONCE = 900


def foretell(draft: Import, seen: DraftPreview) -> list[Finding]:
    """A serious finding means that the import would be refused."""
    try:
        for given in seen.arrays:
            if draft.array:
                check_fits(draft.array, given, seen.example)
    except InputError as error:
        return [Finding("array-misfit", str(error), "serious")]
    dataset = draft.dataset
    if not (dataset and dataset.sample_count and seen.arrays):
        return []
    arrays = list(dataset.arrays.all())
    keys = [draft.prefixed(key) for key in seen.keys]
    known = _known(dataset, keys)
    matched = {draft.array or match_array(dataset, given) for given in seen.arrays}
    if own := [array for array in arrays if array in matched]:
        return [_same_array(own, known)]
    if known:
        return _second_instrument(keys, known)
    if draft.unrelated or draft.array:
        return []
    message = str(unrelated_error(arrays, seen.arrays[0], seen.example))
    return [Finding("array-misfit", message, "serious" if seen.complete else "warning")]


def _same_array(arrays: list[Array], known: list[str]) -> Finding:
    where = f"These files fit the dataset's array {name_some(arrays)}."
    if not known:
        return Finding("array-fits", where, "note")
    return Finding(
        "keys-known",
        f"{where} It already has {counted(len(known), 'sample')} of the same name: "
        f"{name_some(known, 3)}. What is stored already will be passed over.",
        next_step="If these are new samples under old names, give their keys a prefix.",
    )


def _second_instrument(keys: list[str], known: list[str]) -> list[Finding]:
    message = (
        f"This is another instrument. It joins {counted(len(known), 'sample')} of the dataset "
        "by their keys."
    )
    findings = [Finding("joins", message, "note")]
    matched = set(known)
    if strangers := [key for key in keys if key not in matched]:
        message = f"The dataset has no sample for {name_some(strangers, 12)}."
        advice = "They will be added as new samples. Check how their keys are spelled."
        findings.append(Finding("unmatched-keys", message, "warning", advice))
    return findings


def _known(dataset: Dataset, keys: list[str]) -> list[str]:
    stored = samples_of(dataset).values_list("key", flat=True)
    starts = range(0, len(keys), _KEYS_AT_ONCE)
    return [key for i in starts for key in stored.filter(key__in=keys[i : i + _KEYS_AT_ONCE])]
