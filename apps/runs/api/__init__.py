"""REST for runs, their results, snapshots and shares."""
