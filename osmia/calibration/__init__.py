"""One sensor against a known concentration: its curve, its repeatability and its limits."""
