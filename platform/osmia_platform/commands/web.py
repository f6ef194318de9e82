import click

from osmia_platform.http import host_option, listen, port_option
from osmia_platform.startup import start_django


@click.command("web")
@host_option
@port_option
def command(host: str, port: int) -> None:
    """Serve the pages and the API, and leave jobs to `osmia worker`."""
    start_django(shared_queue=True)
    server, address = listen(host, port)
    click.echo(f"Osmia is running at {address}/")
    server.run()
