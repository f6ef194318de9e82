"""One Celery app: on Redis if there is one, otherwise on a queue within this process."""

from pathlib import Path

from celery import Celery
from django.conf import settings

TICK_TASK = "osmia.tick"
TIDY_TASK = "osmia.tidy"

app = Celery("osmia", include=["workers.tasks"], fixups=[])
app.set_default()
app.conf.update(
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_enable_remote_control=False,
    # The children of a prefork pool may not start processes; threads may.
    worker_pool="threads",
    worker_concurrency=settings.JOB_CONCURRENCY,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
        for task, seconds in ((TICK_TASK, settings.JOB_LEASE_SECONDS / 3), (TIDY_TASK, 300))
    },
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            # Installations that share a Redis must not take each other's messages.
            "global_keyprefix": f"{Path(str(settings.DATABASES['default']['NAME'])).name}:",
            "socket_connect_timeout": 2,
            "socket_timeout": 5,
        },
        # A busy worker leaves further messages to the others.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
    )
else:
    app.conf.update(
        broker_url="memory://localhost/",
        broker_transport_options={"polling_interval": 0.02},
        worker_prefetch_multiplier=0,
    )
