"""Where the page can be reached, and which pages may open a socket."""

import ipaddress
import platform
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from ..protocol.queries import LinkBase, Reach
from ..settings.node import Settings

_DEFAULT_PORTS = {"http": 80, "https": 443}
_WIDEST_FIRST: tuple[Reach, ...] = ("internet", "network", "machine")
# These lead to containers and virtual machines, not to other people.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "podman", "vmnet")
# Files that Docker and Podman put in every container.
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))
# The networks that Docker and WSL, Podman, Docker Desktop and WSL's DNS make up. Nobody outside can reach them.
_MADE_UP_NETWORKS = tuple(
    map(ipaddress.ip_network, ("172.16.0.0/12", "10.88.0.0/16", "192.168.65.0/24", "10.255.255.254/32"))
)


def bases(settings: Settings) -> list[LinkBase]:
    urls = [url.rstrip("/") + "/" for url in settings.public_urls]
    everywhere = settings.host in ("0.0.0.0", "::", "")
    for host in [*_own_addresses(), "localhost"] if everywhere else [settings.host]:
        urls.append(f"http://{f'[{host}]' if ':' in host else host}:{settings.port}/")
    found = [LinkBase(url=url, reach=_reach(urlsplit(url).hostname or "")) for url in dict.fromkeys(urls)]
    return sorted(found, key=lambda base: _WIDEST_FIRST.index(base["reach"]))


def origin_is_ours(origin: str, hosts: Iterable[str], public_urls: Iterable[str]) -> bool:
    """Whether a page from `origin` was served by us.

    `hosts` are the request's Host and X-Forwarded-Host, neither of which a page can choose.
    """
    with suppress(ValueError):
        page = urlsplit(origin)
        port = page.port or _DEFAULT_PORTS.get(page.scheme)
        for ours in map(urlsplit, [*(f"//{host.strip()}" for host in hosts), *public_urls]):
            # A proxy may pass on the host without its port.
            our_port = ours.port or _DEFAULT_PORTS.get(ours.scheme, port)
            if page.hostname and (page.hostname, port) == (ours.hostname, our_port):
                return True
    return False


def _reach(host: str) -> Reach:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "machine"
        return "network" if "." not in host or host.endswith((".local", ".lan", ".home.arpa")) else "internet"
    return "machine" if address.is_loopback else "internet" if address.is_global else "network"


def _own_addresses() -> list[str]:
    found = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    is_guest = "microsoft" in platform.release().lower() or any(mark.exists() for mark in CONTAINER_MARKS)
    unreachable = _MADE_UP_NETWORKS if is_guest else ()
    return [
        str(each)
        for each in found
        if not (each.is_loopback or each.is_link_local or any(each in network for network in unreachable))
    ]
