"""Deleting in two steps. Only an owner's purge ever takes data from under a run."""
