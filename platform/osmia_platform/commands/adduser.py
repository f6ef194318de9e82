import click

from osmia_platform.startup import start_django


@click.command("adduser")
@click.argument("name")
@click.option("--team", "slug", default="lab", show_default=True, help="The team's short name.")
@click.option(
    "--role",
    type=click.Choice(["viewer", "member", "owner"]),
    help="By default, a team's first person is its owner and later ones are members.",
)
@click.option("--token", is_flag=True, help="Also print an API token, as the last line.")
def command(name: str, slug: str, role: str | None, token: bool) -> None:
    """Add NAME to a team. The user and the team are created if they are missing."""
    start_django()
    from apps.teams.accounts import add_user
    from apps.teams.tokens import create_token

    access, password = add_user(name, slug, role)
    click.echo(f"{name} has the role {access.role} in {access.team.name}.")
    if password:
        click.echo(f"Password: {password}")
    if token:
        click.echo(f"API token, shown only now:\n{create_token(access, 'Command line')[1]}")
