"""`--share`, against a stand-in that writes what cloudflared writes and connects to nothing."""

import os

import pytest
import websockets

from fraylog.client import connect
from tests.ops.waiting import has_ended, until
from tests.support.program import failure
from tests.support.servers import ServerProcess

ADDRESS = "https://brave-red-goblin.trycloudflare.com"
OPENS = f"""
say "INF The terms of use (https://www.cloudflare.com/website-terms/) apply."
say "INF Requesting new quick Tunnel on trycloudflare.com..."
say "INF +------------------------------------------------+"
say "INF |  {ADDRESS}    |"
say "INF +------------------------------------------------+"
exec sleep 100
"""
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


def test_a_missing_cloudflared_is_one_line(tmp_path):
    line = failure("serve", "--share", "--port", 0, "--data-dir", tmp_path, PATH=str(tmp_path))
    assert "needs the program cloudflared" in line
