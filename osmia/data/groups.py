"""Which attribute marks replicates of one specimen."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

_SPECIMEN = re.compile(r"bottle|specimen|subject|patient|person|animal|vial|jar|\blot\b", re.I)
_GROUP = re.compile(r"group", re.I)
_COUNTER = re.compile(r"[-_ .]*(r|rep|repeat|replicate|run)?[-_ .]*[0-9]+$", re.I)
# A few wrong labels must not hide the specimens.
_PURE_SHARE = 0.9


def suggest_group(
    attributes: Mapping[str, Sequence[str | None]], targets: Sequence[str] = ("label",)
) -> str | None:
    """The attribute that most likely names the specimen, or None.

    It repeats, and either its name says so (bottle, subject) or it subdivides the target: each
    of its values lies within one target value. Among equals, the coarsest is the safest.
    """
    outcomes = list(zip(*(attributes[name] for name in targets if name in attributes), strict=True))
    kinds, candidates = len(set(outcomes)), []
    for name, values in attributes.items():
        given = [value for value in values if value is not None]
        count = len(set(given))
        if name in targets or not 1 < count < len(given):
            continue
        seen = defaultdict(set)
        for value, outcome in zip(values, outcomes, strict=False):
            seen[value].add(outcome)
        pure = sum(len(own) == 1 for value, own in seen.items() if value is not None)
        nested = kinds < count <= 0.75 * len(given) and pure >= _PURE_SHARE * count
        # A "group" of patients or controls is a class, not a specimen.
        named = _SPECIMEN.search(name.replace("_", " ")) or (
            _GROUP.search(name) and count > max(kinds, 2)
        )
        if named or nested:
            candidates.append((not named, not nested, count, name))
    return min(candidates)[-1] if candidates else None


def without_counters(keys: Sequence[str]) -> list[str | None]:
    """What is left of names such as Wine01-B02_R07 without the number that counts repeats."""
    return [_COUNTER.sub("", key[-500:]) or None for key in keys]
