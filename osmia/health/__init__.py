"""Checks on a dataset, one a file, for faults that would make a result wrong or inflated."""
