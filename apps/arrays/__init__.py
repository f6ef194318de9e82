"""Sensor arrays, and the instruments that carry them."""
