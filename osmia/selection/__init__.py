"""Which features, or whole sensors, tell the classes apart."""

from osmia.selection.criteria import criterion, pair_distances, univariate_criterion
from osmia.selection.elimination import RecursiveEliminator
from osmia.selection.leave_out import leave_out_predict, leave_out_proba
from osmia.selection.percentile import PercentileForwardSelector
from osmia.selection.sequential import SequentialSelector

__all__ = [
    "PercentileForwardSelector",
    "RecursiveEliminator",
    "SequentialSelector",
    "criterion",
    "leave_out_predict",
    "leave_out_proba",
    "pair_distances",
    "univariate_criterion",
]
