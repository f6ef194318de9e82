"""Lets apps that build on datasets, and hold copies of their data, hear of an erasure."""

from django.dispatch import Signal

# Sent with `dataset`, whose row may stay as the name on its runs.
dataset_erased = Signal()
