"""Splits, the search inside them, and scores."""
