"""Which of the machine's addresses an invitation may point at."""

import platform

import ifaddr
import pytest

from fraylog.settings.node import Settings
from fraylog.sockets import addresses

LINUX, WSL = "6.1.0-18-amd64", "5.15.153.1-microsoft-standard-WSL2"


@pytest.mark.parametrize(
    ("release", "in_container", "address", "offered"),
    [
        (LINUX, False, "172.20.1.5", True),
        (LINUX, True, "172.17.0.2", False),
        (LINUX, True, "10.88.0.4", False),
        (LINUX, True, "192.168.1.5", True),
        (WSL, False, "172.28.110.7", False),
        (WSL, False, "10.255.255.254", False),
        (WSL, False, "192.168.1.5", True),
    ],
)
def test_an_address_behind_docker_or_wsl_is_not_offered(
    monkeypatch, tmp_path, release, in_container, address, offered
):
    monkeypatch.setattr(platform, "release", lambda: release)
    monkeypatch.setattr(addresses, "CONTAINER_MARKS", [tmp_path if in_container else tmp_path / "none"])
    monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(address, 16, "eth0")])]
    )
    urls = [each["url"] for each in addresses.bases(Settings(redis_url="", host_key="", host="0.0.0.0"))]
    assert urls == [f"http://{address}:8420/"] * offered + ["http://localhost:8420/"]
