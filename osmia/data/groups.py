"""Which attribute marks replicates of one specimen."""

import re
from collections.abc import Mapping, Sequence

_SPECIMEN = re.compile(
    r"bottle|specimen|subject|patient|person|animal|vial|jar|group|(^|[^a-z])lot($|[^a-z])", re.I
)
_COUNTER = re.compile(r"repeat|replicate|parallel|(^|[^a-z])rep($|[^a-z])", re.I)


def suggest_group(
    attributes: Mapping[str, Sequence[str | None]], targets: Sequence[str] = ("label",)
) -> str | None:
    """The attribute that most likely names the specimen, or None.

    It repeats, and either its name says so (bottle, subject) or it subdivides the target:
    each of its values lies within one target value. The coarsest one is the safest.
    """
    known = [attributes[name] for name in targets if name in attributes]
    outcome = list(zip(*known, strict=True))
    candidates = []
    for name, values in attributes.items():
        given = [value for value in values if value is not None]
        count = len(set(given))
        if name in targets or _COUNTER.search(name) or not 1 < count < len(given):
            continue
        pairs = {pair for pair in zip(values, outcome, strict=False) if pair[0] is not None}
        nested = len(pairs) == count > len(set(outcome)) and count <= 0.75 * len(given)
        named = bool(_SPECIMEN.search(name))
        if named or nested:
            candidates.append((not named, not nested, count, name))
    return min(candidates)[-1] if candidates else None
