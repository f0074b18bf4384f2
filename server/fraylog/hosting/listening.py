"""The socket on which the server listens."""

import errno
import fcntl
import os
import resource
import socket
from contextlib import suppress

from fraylog.hosting.errors import HostingError

BACKLOG = 4096
# The second is the most that macOS allows by default.
WANTED_OPEN_FILES = (2**17, 10240)


def listen(host: str, port: int) -> socket.socket:
    """Open the port, or raise `HostingError`."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except UnicodeError:
        raise HostingError(f"--host must be an address or a host's name, and {host} is neither.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HostingError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        raise HostingError(f"Cannot listen on {host} port {port}: {error.strerror}") from None


def local_url(listener: socket.socket) -> str:
    """The address at which this machine reaches the listener."""
    host, port = listener.getsockname()[:2]
    host = "127.0.0.1" if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def allow_many_sockets() -> None:
    """Raise the limit on open files, whose usual value would turn away the thousandth spectator."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED_OPEN_FILES:
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return


def reserve_descriptors(listener: socket.socket) -> None:
    """Linux doubles a process's table of open files when it is full, and with threads that stops it for 20 ms.

    Opening one file with a high number makes the table grow now, and not when a crowd comes in.
    """
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(OSError):
        os.close(fcntl.fcntl(listener, fcntl.F_DUPFD, min(soft, max(WANTED_OPEN_FILES)) - 1))
