"""The `osmia` command. A subcommand's module is imported only when that subcommand runs."""

from importlib import import_module
from typing import Any

import click

# Each is a module of osmia_platform.commands with a `command`.
COMMANDS = {
    "serve": "Run everything: pages, API, worker and scheduler.",
    "inspect": "Show how files would be read.",
    "analyze": "Analyse files, with no server.",
    "run-order": "Write a randomised run-order sheet for a study.",
    "adduser": "Add a person to a team, and create what is missing.",
    "password": "Give a person a new password.",
    "web": "Serve only the pages and the API.",
    "worker": "Only run jobs.",
    "beat": "Only keep the schedule.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(
            f"osmia_platform.commands.{cmd_name.replace('-', '_')}"
        ).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from osmia.errors import InputError

        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_LazyGroup, name="osmia")
@click.version_option(package_name="osmia")
def main() -> None:
    """From electronic noses and tongues to results that you can trust and share."""
