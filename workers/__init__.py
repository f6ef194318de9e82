"""Celery: the task, its lease, the job process, the sweeper and the tick."""
