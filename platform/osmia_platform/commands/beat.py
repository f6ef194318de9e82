import click

from osmia_platform.startup import start_django


@click.command("beat")
def command() -> None:
    """Keep the schedule: have workers look for lost jobs and tidy up."""
    start_django(shared_queue=True)
    from workers.celery import app

    click.echo("The scheduler is running.")
    app.Beat(quiet=True, redirect_stdouts=False).run()
