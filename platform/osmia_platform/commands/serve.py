import contextlib
import threading

import click

from osmia_platform.http import host_option, listen, port_option
from osmia_platform.startup import start_django


@click.command("serve")
@host_option
@port_option
@click.option("--demo", is_flag=True, help="Add a team with simulated data and finished runs.")
def command(host: str, port: int, demo: bool) -> None:
    """Run the pages, the API, a worker and the scheduler. Data is kept in $OSMIA_HOME."""
    start_django()
    from osmia_platform.welcome import announce, demo_login, first_login
    from workers.embedded import worker_and_scheduler

    server, address = listen(host, port)
    serving = threading.Thread(target=server.run, name="web", daemon=True)
    with contextlib.suppress(KeyboardInterrupt), worker_and_scheduler():
        serving.start()
        announce(address, demo_login() if demo else first_login())
        # Not one long wait: once polars has hooked Ctrl-C, that no longer interrupts a wait.
        while serving.is_alive():
            serving.join(0.25)
    server.task_dispatcher.shutdown()
