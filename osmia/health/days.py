"""Was each class measured at its own time?"""

import numpy as np

from osmia.health.design import Design
from osmia.health.timing import label_follows_time
from osmia.health.verdict import Chart, NotChecked, Verdict

MOST_COLUMNS = 40


def check_days(design: Design) -> Verdict:
    timeline = design.timeline
    if timeline.moments.max() <= 0:
        raise NotChecked("The samples do not say when they were measured.")
    rows = design.labelled(timeline.days >= 0)
    labels = [design.names[index] if index >= 0 else None for index in design.classes]
    finding = label_follows_time(timeline, labels, design.groups)

    if 1 < len(timeline.names) <= MOST_COLUMNS:
        columns, names, title = timeline.days[rows], timeline.names, design.day or "Day"
    else:
        position = timeline.moments[rows].argsort(kind="stable").argsort()
        width = -(-len(rows) // MOST_COLUMNS)
        columns, title = position // width, "Run order"
        names = [str(start + 1) for start in range(0, len(rows), width)]
    counts = np.zeros((len(design.names), len(names)), dtype=int)
    np.add.at(counts, (design.classes[rows], columns), 1)
    chart = Chart(
        "grid",
        f"Class by {title.lower()}",
        "Samples measured. In a sound study every row is spread evenly from left to right.",
        title,
        str(design.target),
        names,
        design.names,
        cells=counts.tolist(),
    )
    return Verdict(finding, chart)
