import click

from osmia_platform.startup import start_django


@click.command("password")
@click.argument("name")
def command(name: str) -> None:
    """Print a new password for NAME, sign them out everywhere and lift any lock-out."""
    start_django()
    from apps.teams.accounts import reset_password

    click.echo(f"Password: {reset_password(name)}")
