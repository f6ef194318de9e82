"""The web server. Waitress, unlike most, passes on the chunked bodies of microcontrollers."""

import signal
import socket
from typing import Any

import click
import psutil
import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from osmia import limits
from osmia.errors import InputError

host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines in."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0: any free."
)


def listen(host: str, port: int) -> tuple[Any, str]:
    """A server whose `run()` answers until Ctrl-C or SIGTERM, and its address."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from None
    name = f"[{host}]" if ":" in host else host
    if host in ("0.0.0.0", "::"):
        name = socket.gethostname()
        settings.ALLOWED_HOSTS += _own_addresses()
    settings.ALLOWED_HOSTS += [name]
    # Imports every view now, rather than during the first request.
    get_resolver().check()
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        ident="Osmia",
        url_scheme="https" if settings.SESSION_COOKIE_SECURE else "http",
        # The margin is for the headers of each file in a folder.
        max_request_body_size=limits.UPLOAD_BYTES + 128 * 2**20,
        recv_bytes=2**18,
        connection_limit=500,
        asyncore_use_poll=True,
    )
    # SIGINT too, as a process started in the background inherits that it is ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    return server, settings.OSMIA_URL or f"http://{name}:{listener.getsockname()[1]}"


def _own_addresses() -> list[str]:
    found = (address for card in psutil.net_if_addrs().values() for address in card)
    return [address.address for address in found if address.family == socket.AF_INET]
