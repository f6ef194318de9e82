"""Large values, in the database: uploaded originals, manifests and results."""
