"""What to compute from the measurements, how to prepare it, and which model learns from it."""
