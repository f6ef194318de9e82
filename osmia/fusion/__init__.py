"""Several instruments in one model: their features joined, or their decisions combined."""

from osmia.fusion.decisions import combine_decisions
from osmia.fusion.joining import balancing_weights

__all__ = ["balancing_weights", "combine_decisions"]
