"""What all checks need to know of a dataset: its classes, its specimens and its days."""

import re
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from osmia import limits
from osmia.data import Samples, infer_type
from osmia.data.attributes import sorted_values
from osmia.data.groups import suggest_group
from osmia.findings import name_some
from osmia.health.chance import codes
from osmia.health.timing import Timeline
from osmia.health.verdict import Chart, NotChecked

MOST_LEVELS = 12
RANGES = 4
_PERIOD = re.compile(r"(^|[^a-z])(date|day|session|week|month)($|[^a-z])|^batch$", re.I)


@dataclass(frozen=True)
class Design:
    """`classes` index `names`; they are -1 for blanks, references and samples with no target."""

    samples: Samples
    target: str | None
    names: list[str]
    classes: np.ndarray
    binned: bool
    group: str | None
    groups: np.ndarray
    day: str | None
    timeline: Timeline

    @classmethod
    def of(
        cls,
        samples: Samples,
        target: str | None = None,
        group: str | None = None,
        day: str | None = None,
    ) -> "Design":
        """What is not named is taken from the dataset, or guessed from its attributes."""
        target = target or ("label" if "label" in samples.attributes else None)
        group = group or samples.group
        if not day and not any(samples.times):
            day = _suggest_day(samples, taken=(target, group))
        # Samples that merely share a day are not replicates: that would hide the very fault.
        others = {name: values for name, values in samples.attributes.items() if name != day}
        group = group or suggest_group(others, [target] if target else [])
        groups = codes(samples.texts(group) if group else [None] * len(samples))
        classes = _classes(samples, target)
        return cls(samples, target, *classes, group, groups, day, _timeline(samples, day))

    @property
    def subject(self) -> str:
        """The target as a sentence names it."""
        return "the class" if self.target == "label" else f"“{self.target}”"

    @property
    def proper(self) -> np.ndarray:
        """True for all but blanks and references."""
        return np.array(self.samples.roles) == "sample"

    def labelled(self, among: np.ndarray | bool = True) -> np.ndarray:
        """The rows that have a class, of which there must be two or more."""
        if not self.target:
            raise NotChecked("No target is chosen.")
        rows = np.flatnonzero((self.classes >= 0) & among)
        if len(set(self.classes[rows].tolist())) < 2:
            raise NotChecked(f"The samples do not fall into two or more classes of {self.target}.")
        return rows

    def name_rows(self, rows: np.ndarray | list[int]) -> str:
        return name_some(self.samples.keys[row] for row in rows)

    def in_run_order(
        self, values: np.ndarray, title: str, y_title: str, caption: str, **more: bool
    ) -> Chart:
        """A chart of one number a sample. Those whose time is not known come last."""
        moments = self.timeline.moments
        position = np.lexsort((moments, moments < 0)).argsort() + 1
        rows = np.flatnonzero(np.isfinite(values))
        x_title = "Run order" if moments.max() > 0 else "Samples by name (no times are known)"
        x, y = position[rows].tolist(), values[rows].tolist()
        return Chart("points", title, caption, x_title, y_title, x, y, rows.tolist(), [], **more)


def _classes(samples: Samples, target: str | None) -> tuple[list[str], np.ndarray, bool]:
    """A number with many values is cut into ranges, so that every check can treat it as classes."""
    given = samples.texts(target) if target else [None] * len(samples)
    texts = [t if role == "sample" else None for t, role in zip(given, samples.roles, strict=True)]
    names = sorted_values(texts)
    each = (len(texts) - texts.count(None)) / max(len(names), 1)
    coded = each >= 5 and all(name.isdigit() for name in names) and len(names) <= limits.CLASSES
    if len(names) > MOST_LEVELS and not coded and infer_type(names) == "number":
        numbers = np.array(texts, dtype=float)
        edges = np.unique(np.nanquantile(numbers, np.arange(RANGES) / RANGES, method="higher"))
        classes = np.where(np.isnan(numbers), -1, np.searchsorted(edges, numbers, "right") - 1)
        ranges = [numbers[classes == i] for i in range(len(edges))]
        return [f"{part.min():g} to {part.max():g}" for part in ranges], classes, True
    if len(names) > limits.CLASSES or each < 1.5:
        names = []
    position: dict[str | None, int] = {name: i for i, name in enumerate(names)}
    return names, np.array([position.get(text, -1) for text in texts]), False


def _suggest_day(samples: Samples, taken: tuple[str | None, ...]) -> str | None:
    free = {name: values for name, values in samples.attributes.items() if name not in taken}
    dated = [name for name, values in free.items() if infer_type(values) == "time"]
    return next(iter(dated or filter(_PERIOD.search, free)), None)


def _timeline(samples: Samples, day: str | None) -> Timeline:
    if not day:
        return Timeline.from_times(samples.times)
    texts = samples.texts(day)
    if infer_type(texts) == "time":
        return Timeline.from_times(
            [datetime.fromisoformat(text).replace(tzinfo=None) if text else None for text in texts]
        )
    names = sorted_values(texts)
    position: dict[str | None, int] = {name: i for i, name in enumerate(names)}
    days = np.array([position.get(text, -1) for text in texts])
    return Timeline(days, names, days)
