"""Are the classes spelt alike, of like size, and large enough to test?"""

import numpy as np

from osmia.findings import Finding, counted, name_some
from osmia.health.design import Design
from osmia.health.verdict import Chart, NotChecked, Verdict

LOPSIDED = 5
FEWEST_SPECIMENS = 3


def check_balance(design: Design) -> Verdict:
    counts = np.bincount(design.classes[_class_rows(design)])
    if counts.max() < LOPSIDED * counts.min():
        return Verdict()
    finding = Finding(
        "class-imbalance",
        f"The classes are very unequal: {design.names[counts.argmax()]} has "
        f"{counted(counts.max(), 'sample')}, {design.names[counts.argmin()]} {counts.min():,}. "
        f"Always naming the largest is right {counts.max() / counts.sum():.0%} of the time.",
        "note",
        "Judge models by balanced accuracy, and measure more of the small classes.",
    )
    return Verdict(finding, _bars(design, counts, "Samples"))


def check_specimens(design: Design) -> Verdict:
    rows = _class_rows(design)
    counts = np.bincount(np.unique([design.groups[rows], design.classes[rows]], axis=1)[1])
    few = [design.names[index] for index in np.flatnonzero(counts < FEWEST_SPECIMENS)]
    if not few:
        return Verdict()
    unit = f"separate values of {design.group}" if design.group else "samples"
    finding = Finding(
        "few-specimens",
        f"There are fewer than {FEWEST_SPECIMENS} {unit} for {name_some(few)}. That is too few to "
        "learn from some specimens and test fairly on another.",
        "serious" if counts.max() == 1 else "warning",
        "Measure more specimens of these classes. More replicates of the same ones do not help.",
    )
    return Verdict(finding, _bars(design, counts, "Specimens"))


def check_spellings(design: Design) -> Verdict:
    counts = np.bincount(design.classes[_class_rows(design)])
    alike: dict[str, list[str]] = {}
    for name in design.names:
        alike.setdefault("".join(name.casefold().replace("_", "").split()), []).append(f"“{name}”")
    variants = [" / ".join(names) for names in alike.values() if len(names) > 1]
    if not variants:
        return Verdict()
    finding = Finding(
        "label-variants",
        f"Some classes differ only in capitals or spacing: {name_some(variants)}.",
        next_step="If they mean the same, relabel the samples to one spelling.",
    )
    return Verdict(finding, _bars(design, counts, "Samples"))


def _class_rows(design: Design) -> np.ndarray:
    if design.binned:
        raise NotChecked(f"{design.target} is a quantity, not a class.")
    return design.labelled()


def _bars(design: Design, counts: np.ndarray, unit: str) -> Chart:
    title = f"{unit} in each class"
    return Chart("bars", title, "", str(design.target), unit, design.names, counts.tolist())
