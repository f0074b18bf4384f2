"""Where the page can be reached, and which pages may open a socket."""

import ipaddress
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from ..protocol.queries import LinkBase, Reach
from ..settings.node import Settings

_DEFAULT_PORTS = {"http": 80, "https": 443}
_WIDEST_FIRST: tuple[Reach, ...] = ("internet", "network", "machine")
# These lead to containers and virtual machines, not to other people.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "podman", "vmnet")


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
    return [
        each.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
