"""Bringing files into a dataset, and a whole dataset out again."""
