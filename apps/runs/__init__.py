"""Runs, the snapshots that they saw, and links that share them."""
