"""Seeded, physically plausible instruments, for the demo, tests and benchmarks."""

from osmia.simulate.dilutions import dilution_series
from osmia.simulate.experiments import experiment
from osmia.simulate.honey import honey_study
from osmia.simulate.instrument import Instrument
from osmia.simulate.odors import six_odors

__all__ = ["Instrument", "dilution_series", "experiment", "honey_study", "six_odors"]
