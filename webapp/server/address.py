"""The socket that the server listens on, and the address to open in a browser."""

import errno
import ipaddress
import os
import socket

from webapp.errors import SetupError

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use: stop what is using it, or choose another "
                "with --port."
            ) from error
        # A failed look-up of the name has a negative number, which the system cannot explain.
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise SetupError(f"Cannot listen on {host}, port {port} ({cause}).") from error


def browser_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.version == 6:
        return f"http://[{'::1' if address.is_unspecified else host}]:{port}/"
    return f"http://{'127.0.0.1' if address.is_unspecified else host}:{port}/"
