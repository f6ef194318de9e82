"""What the searches do when they are given all the samples, as the final model's is."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from osmia.analyses.selection.spec import SelectionSpec
from osmia.analyses.supervised.selecting import FIRST_STEPS
from osmia.selection import PercentileForwardSelector, pair_distances
from osmia.selection.criteria import Separation
from osmia.selection.labelled import Labelled
from osmia.selection.search import Search
from osmia.validation.preparation import Preparation


@dataclass(frozen=True)
class Searches:
    """Rows of `rankings` and `paths`; the `chosen` features or sensors, in the order in which they
    were taken up, and their `columns`; the features that were `set_aside`."""

    rankings: list[dict[str, Any]]
    paths: list[dict[str, Any]]
    chosen: list[str]
    columns: np.ndarray
    set_aside: list[str]
    distances: dict[str, np.ndarray]


def describe_searches(prepared: Preparation, spec: SelectionSpec) -> Searches:
    features = spec.recipe().features
    table, origins = prepared(features, FIRST_STEPS), prepared.tables.origins(features)
    assert table.columns is not None
    selectors = {search: prepared.select(features, FIRST_STEPS, search) for search in spec.searches}
    own = selectors[spec.selector]
    labels = origins.sensors if spec.selector.whole_sensors else origins.names
    names = [str(labels[table.columns[unit[0]]]) for unit in own.units_]

    rankings = []
    for percentile in spec.percentile_pair:
        fitted = selectors[percentile]
        assert isinstance(fitted, PercentileForwardSelector)
        band = set(fitted.candidates_)
        rankings += [
            {"criterion": percentile.criterion, "name": names[unit], "value": fitted.scores_[unit]}
            | {"candidate": unit in band, "chosen": unit in fitted.chosen_}
            for unit in fitted.ranking_
        ]

    data, paths = Labelled(table.train, prepared.y), []
    judges = [Separation(data, name) for name in ("bounded", "unbounded")]
    for search, fitted in selectors.items():
        values = [Search(data, own.units_).along(judge, fitted.subsets_) for judge in judges]
        paths += [
            {"search": search.title, "size": len(subset), "kept": subset == fitted.chosen_}
            | {"accuracy": float(accuracy), "bounded": float(near), "unbounded": float(far)}
            for subset, accuracy, near, far in zip(
                fitted.subsets_, fitted.accuracies_, *values, strict=True
            )
        ]

    kept = table.train[:, own.support_]
    return Searches(
        [row | {"value": float(row["value"])} for row in rankings],
        paths,
        [names[unit] for unit in own.order_ if unit in own.chosen_],
        table.columns[own.support_],
        np.delete(origins.names, table.columns[np.concatenate(own.units_)]).tolist(),
        {
            "pair_distances": pair_distances(kept, prepared.y),
            "bounded_pair_distances": pair_distances(kept, prepared.y, bounded=True),
        },
    )
