import click

from osmia_platform.startup import start_django


@click.command("worker")
def command() -> None:
    """Run jobs, up to $OSMIA_JOBS at once. Start as many workers as you have machines."""
    start_django(shared_queue=True)
    from workers.celery import app

    worker = app.Worker(
        quiet=True, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    click.echo("The worker is running.")
    worker.start()
    raise SystemExit(worker.exitcode)
