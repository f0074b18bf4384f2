"""The files in deploy/, in a real Caddy and a real nginx."""

import grp
import os
import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
import websockets

from fraylog.app import server_config
from fraylog.client import connect
from fraylog.settings.node import Settings
from tests.ops.playing import call, fight_a_round, set_map
from tests.ops.waiting import until
from tests.support.program import environment
from tests.support.servers import ServerProcess, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("behind")) as server:
        yield server


@contextmanager
def running(*command, **variables):
    with subprocess.Popen(command, env=environment(**variables)) as process:
        try:
            yield
        finally:
            process.terminate()


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


async def everything_works(base, host_key):
    links = await fight_a_round(base, host_key)
    async with connect(links.gm) as gm:
        # Larger than nginx allows by default.
        tile = await set_map(gm, (1200, 1200))
    assert (await call("GET", links.spectator, tile)).headers["content-type"].startswith("image/")
    origin = urljoin(base, "/").rstrip("/")
    async with websockets.connect(f"ws{base.removeprefix('http')}/ws", origin=origin) as page_socket:
        assert page_socket.response.status_code == 101
    async with httpx.AsyncClient(follow_redirects=True) as http:
        page = await http.get(base)
        script = await http.get(
            urljoin(str(page.url), re.search(r'<script[^>]* src="([^"]+)"', page.text)[1])
        )
        assert "javascript" in script.headers["content-type"]
        assert (await http.get(f"{base}/metrics")).status_code == 404


async def test_caddy_carries_a_fight_over_tls(behind, tmp_path, monkeypatch):
    port = free_port()
    (tmp_path / "Caddyfile").write_text(f"""{{
        admin off
        local_certs
        skip_install_trust
        auto_https disable_redirects
        default_bind 127.0.0.1
        storage file_system {tmp_path}
    }}
    import "{DEPLOY / "Caddyfile"}"
    """)
    with running(
        *("caddy", "run", "--config", tmp_path / "Caddyfile"),
        FRAYLOG_DOMAIN=f"localhost:{port}",
        FRAYLOG_UPSTREAM=f"127.0.0.1:{behind.port}",
        XDG_CONFIG_HOME=str(tmp_path),
        XDG_DATA_HOME=str(tmp_path),
    ):
        await until(lambda: list(tmp_path.glob("certificates/*/localhost/*.json")), "Caddy's certificate")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "pki/authorities/local/root.crt"))

        async def answers():
            async with httpx.AsyncClient() as http:
                with suppress(httpx.TransportError):
                    return await http.get(f"https://localhost:{port}/healthz")

        await until(answers, "Caddy")
        await everything_works(f"https://localhost:{port}", behind.host_key)


def test_caddy_drops_an_idle_connection_before_fraylog_does():
    adapted = subprocess.check_output(
        ["caddy", "adapt", "--config", DEPLOY / "Caddyfile"],
        env=environment(FRAYLOG_DOMAIN="localhost"),
        text=True,
    )
    idle_ns = int(re.search(r'"idle_timeout":(\d+)', adapted)[1])
    assert idle_ns / 1e9 < server_config(Settings(redis_url="", host_key="")).timeout_keep_alive


async def test_nginx_carries_a_fight_under_a_sub_path(behind, tmp_path):
    port = free_port()
    locations = (DEPLOY / "nginx.conf").read_text().replace(":8420", f":{behind.port}")
    folders = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    # As root it looks up a default group, which not every system has.
    user = f"user root {grp.getgrgid(0).gr_name};" if os.geteuid() == 0 else ""
    (tmp_path / "nginx.conf").write_text(f"""
        {user} daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
        http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};\n{locations} }} }}
    """)
    with running("nginx", "-e", "stderr", "-p", tmp_path, "-c", tmp_path / "nginx.conf"):
        await until(lambda: listens(port), "nginx")
        await everything_works(f"http://127.0.0.1:{port}/rpg", behind.host_key)
