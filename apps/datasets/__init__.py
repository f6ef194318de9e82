"""Datasets, their samples and their measurements."""
