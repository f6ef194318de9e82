"""Whether fusion gains anything."""

from dataclasses import dataclass
from typing import Any

from osmia.findings import Finding, name_some
from osmia.report.numbers import percent

LEVEL = 0.05
# A lead below this hardly pays for another instrument.
_WORTH_HAVING = 0.02


@dataclass(frozen=True)
class GainVerdict:
    gains: bool
    p: float
    finding: Finding


def gain_verdict(arrays: list[str], rows: list[dict[str, Any]]) -> GainVerdict:
    """`rows` begin with the fused model, whose level was chosen inside each training set.

    It gains only if it clearly beats every array alone. Having to pass all of those tests, it
    needs no correction for their number (Berger 1982).
    """
    alone = dict(zip(arrays, (row for row in rows if row["kind"] == "alone"), strict=True))
    name, best = max(alone.items(), key=lambda pair: pair[1]["accuracy"])
    p = max(row["p"] if row["gain"] > 0 else 1.0 for row in alone.values())
    both = "both instruments" if len(arrays) == 2 else f"all {len(arrays)} instruments"
    scores = (
        f"{both} together get {percent(rows[0]['accuracy'])} of unseen samples right, and "
        f"{name}, the best alone, gets {percent(best['accuracy'])}"
    )
    if p < LEVEL:
        odds = "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
        worth = "is worth it" if best["gain"] > _WORTH_HAVING else "gains a little"
        message = f"Fusion {worth}: {scores} ({odds}).{_spare(arrays, rows)}"
        return GainVerdict(True, p, Finding("fusion-gain", message, "note"))
    message = f"No gain from fusion: {scores}."
    if best["gain"] > _WORTH_HAVING:
        message = f"No clear gain from fusion: {scores}. With these samples, that could be luck."
    elif best["accuracy"] > 1 - _WORTH_HAVING:
        message += " That leaves next to nothing to gain."
    return GainVerdict(False, p, Finding("no-fusion-gain", message, "note"))


def _spare(arrays: list[str], rows: list[dict[str, Any]]) -> str:
    without = zip(arrays, (row for row in rows if row["kind"] == "without"), strict=False)
    spare = [name for name, row in without if row["gain"] <= 0 or row["p"] >= LEVEL]
    if not spare:
        return ""
    named = spare[0] if len(spare) == 1 else f"any one of {name_some(spare, 8)}"
    return f" Leaving out {named} makes no clear difference."
