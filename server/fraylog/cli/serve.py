"""`fraylog serve`."""

import asyncio
import os
import re
import signal
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from enum import StrEnum
from typing import Annotated
from urllib.parse import quote

import typer
from typer import Option

from fraylog.cli.options import DEFAULT_DATA_DIR, DataDir, RedisUrl, limits_from_environment
from fraylog.cli.output import Failure, JsonFlag, print_json
from fraylog.hosting import logs
from fraylog.hosting.embedded import EmbeddedRedis
from fraylog.hosting.host_key import given_host_key, kept_host_key
from fraylog.hosting.housekeeping import housekeeping
from fraylog.hosting.listening import allow_many_sockets, listen, local_url
from fraylog.hosting.redis_connect import reach
from fraylog.hosting.safety import check_redis
from fraylog.hosting.share import tunnel
from fraylog.hosting.workers import run_node, run_workers
from fraylog.settings.node import Settings


class LogLevel(StrEnum):
    debug = "debug"
    info = "info"
    warning = "warning"
    error = "error"


def command(
    host: Annotated[
        str, Option(envvar="FRAYLOG_HOST", help="The address to listen on; 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(envvar="FRAYLOG_PORT", min=0, max=65535, help="0 takes a free one.")] = 8420,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    workers: Annotated[
        int, Option(envvar="FRAYLOG_WORKERS", min=1, max=256, help="Processes that share the port.")
    ] = 1,
    public_url: Annotated[
        str | None, Option(envvar="FRAYLOG_PUBLIC_URL", help="Where people reach the page through a proxy.")
    ] = None,
    share: Annotated[
        bool, Option("--share", envvar="FRAYLOG_SHARE", help="Open a tunnel with cloudflared.")
    ] = False,
    no_open: Annotated[
        bool, Option("--no-open", envvar="FRAYLOG_NO_OPEN", help="Do not open a browser.")
    ] = False,
    accept_data_loss: Annotated[
        bool,
        Option(
            "--accept-data-loss",
            envvar="FRAYLOG_ACCEPT_DATA_LOSS",
            help="Use a Redis whose settings could lose or evict data.",
        ),
    ] = False,
    log_level: Annotated[
        LogLevel, Option(envvar="FRAYLOG_LOG_LEVEL", case_sensitive=False, help="How much to log.")
    ] = LogLevel.info,
    as_json: JsonFlag = False,
) -> None:
    """Run the server. FRAYLOG_HOST_KEY sets the host key, which is otherwise made on first start."""
    logs.configure(log_level)
    limits = limits_from_environment()
    given_key = given_host_key()
    public_urls = [_base_url(public_url)] if public_url else []
    allow_many_sockets()
    # A shell starts a job in the background with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    # A signal unwinds the stack, so that Redis and the tunnel stop after the server has.
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        url = local_url(listener)
        if share:
            public_urls.insert(0, _base_url(stack.enter_context(tunnel(url))))
        reserve = None
        if not redis_url:
            embedded = stack.enter_context(EmbeddedRedis(data_dir))
            redis_url, reserve = embedded.url, embedded.reserve
        asyncio.run(_check_redis(redis_url, accept_data_loss))
        stack.enter_context(housekeeping(redis_url, reserve))
        host_key = given_key or kept_host_key(data_dir)
        settings = Settings(
            redis_url=redis_url,
            host_key=host_key,
            host=host,
            port=listener.getsockname()[1],
            public_urls=tuple(public_urls),
            limits=limits,
        )

        def ready() -> None:
            link = f"{url}/#/host/{quote(host_key)}"
            # Output that is not a terminal ends up in logs, and whoever gave the key knows it.
            shown = link if sys.stdout.isatty() or not given_key else None
            _announce(url, shown, public_urls, as_json)
            if not no_open:
                _open_browser(link)

        if workers == 1:
            run_node(settings, listener, ready)
        else:
            run_workers(workers, settings, listener, log_level, ready)


def _base_url(url: str) -> str:
    if not re.fullmatch(r"https?://[^/?#@\s]+(/[^?#\s]*)?", url):
        raise Failure("--public-url must look like https://example.org or https://example.org/rpg/.")
    return f"{url.rstrip('/')}/"


async def _check_redis(url: str, accept_data_loss: bool) -> None:
    async with reach(url) as store:
        await check_redis(store, accept_data_loss=accept_data_loss)


def _announce(url: str, link: str | None, public_urls: list[str], as_json: bool) -> None:
    if as_json:
        print_json({"url": url, "host_link": link, "public_urls": public_urls})
        return
    if link:
        typer.echo(f"Fraylog is running. This link is yours alone:\n\n  {typer.style(link, bold=True)}\n")
    else:
        typer.echo(f"Fraylog is running at {url}/ with the key in FRAYLOG_HOST_KEY.")
    for public_url in public_urls:
        typer.echo(f"Invitations lead to {public_url}")
    typer.echo("Ctrl+C stops it. Everything is saved as it happens.")


def _open_browser(link: str) -> None:
    # Without a desktop, `webbrowser` would start a text browser in the server's own terminal.
    if sys.platform == "darwin" or os.environ.keys() & {"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"}:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
