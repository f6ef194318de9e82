"""REST for datasets, samples and measurements."""
