"""`--share`, against a stand-in that writes what cloudflared writes and connects to nothing."""

import asyncio
import os

import pytest
import websockets

from fraylog.client import connect
from fraylog.hosting import share
from fraylog.hosting.errors import HostingError
from tests.ops.waiting import has_ended, until
from tests.support.program import failure
from tests.support.servers import ServerProcess

ADDRESS = "https://brave-red-goblin.trycloudflare.com"
HAS_ADDRESS = f"""
say "INF The terms of use (https://www.cloudflare.com/website-terms/) apply."
say "INF Requesting new quick Tunnel on trycloudflare.com..."
say "INF +------------------------------------------------+"
say "INF |  {ADDRESS}    |"
say "INF +------------------------------------------------+"
"""
CONNECTS = 'say "INF Registered tunnel connection connIndex=0 event=0 location=ams01 protocol=quic"\n'
RETRIES = """
say 'ERR Failed to dial a quic connection error="timeout: no recent network activity" connIndex=0 event=0'
say "INF Retrying connection in up to 2s connIndex=0 event=0"
"""
RUNS = "exec sleep 100\n"
OPENS = HAS_ADDRESS + RETRIES + CONNECTS + RUNS
FAILS = """
say 'ERR failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
exit 1
"""


def path_with_stand_in(folder, behaviour):
    program = folder / "cloudflared"
    program.write_text(
        f'#!/bin/sh\necho $$ "$@" > "$0.called"\nsay() {{ echo "2027-01-01T00:00:00Z $1" >&2; }}\n{behaviour}'
    )
    program.chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_invitations_lead_through_the_tunnel_which_ends_with_the_server(tmp_path, ending):
    with ServerProcess(
        tmp_path, "--share", environment={"PATH": path_with_stand_in(tmp_path, OPENS)}
    ) as server:
        pid, *arguments = (tmp_path / "cloudflared.called").read_text().split()
        assert arguments[0] == "tunnel"
        assert arguments[-2:] == ["--url", server.url]
        async with connect((await server.create()).gm) as gm:
            bases = (await gm.ask({"type": "links"}))["bases"]
        assert bases[0] == {"url": f"{ADDRESS}/", "reach": "internet"}
        async with websockets.connect(f"ws://127.0.0.1:{server.port}/ws", origin=ADDRESS) as socket:
            assert socket.response.status_code == 101
        getattr(server, ending)()
        await until(lambda: has_ended(pid), "the tunnel to end")


def test_a_tunnel_that_does_not_open_is_one_line(tmp_path):
    path = path_with_stand_in(tmp_path, FAILS)
    assert "no such host" in failure("serve", "--share", "--port", 0, "--data-dir", tmp_path, PATH=path)


@pytest.mark.parametrize("ending", [RUNS, 'say "INF Tunnel server stopped"; exit 1'], ids=["hangs", "ends"])
def test_an_address_is_not_given_out_unless_the_tunnel_connects(tmp_path, monkeypatch, ending):
    monkeypatch.setenv("PATH", path_with_stand_in(tmp_path, HAS_ADDRESS + RETRIES + ending))
    monkeypatch.setattr(share, "OPEN_TIMEOUT_S", 1)
    with pytest.raises(HostingError, match="no recent network activity"), share.tunnel("http://127.0.0.1:1"):
        pass


async def test_the_host_is_told_when_the_tunnel_drops_and_returns(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv(
        "PATH", path_with_stand_in(tmp_path, HAS_ADDRESS + CONNECTS + RETRIES * 2 + CONNECTS + RUNS)
    )
    caplog.set_level("INFO", "fraylog")
    with share.tunnel("http://127.0.0.1:1"):
        await until(lambda: "connected again" in caplog.text, "the tunnel to return")
    assert [record.levelname for record in caplog.records] == ["WARNING", "INFO"]


async def test_an_import_over_the_tunnels_cap_says_what_to_do(tmp_path):
    async def refuse(reader, writer):
        await reader.readuntil(b"an export")
        writer.write(b"HTTP/1.1 413 Payload Too Large\r\nContent-Length: 13\r\n\r\n<html></html>")
        writer.close()

    file = tmp_path / "large.fraylog"
    file.write_text("an export")
    async with await asyncio.start_server(refuse, "127.0.0.1") as edge:
        link = f"http://127.0.0.1:{edge.sockets[0].getsockname()[1]}/#/host/key"
        assert "takes 100 MB" in await asyncio.to_thread(failure, "import", file, "--server", link)


def test_a_missing_cloudflared_is_one_line(tmp_path):
    line = failure("serve", "--share", "--port", 0, "--data-dir", tmp_path, PATH=str(tmp_path))
    assert "needs the program cloudflared" in line
