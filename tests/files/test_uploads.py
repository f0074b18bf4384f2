import asyncio
import multiprocessing
import os
import signal
import tempfile
import time
from pathlib import Path

import pytest

from fraylog.compute.uploads import Uploads
from fraylog.compute.workers import Workers
from fraylog.files.scratch import sweep_scratch
from fraylog.settings.limits import Limits
from fraylog_events.errors import Rejected
from tests.files.samples import plain_image
from tests.support.servers import ServerProcess, bearer, eventually, serve


def never_ends(pid_file):
    pid_file.with_suffix(".new").write_text(str(os.getpid()))
    pid_file.with_suffix(".new").rename(pid_file)
    time.sleep(100)


def has_ended(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


async def test_work_that_takes_too_long_or_crashes_is_refused_and_the_next_is_done():
    uploads = Uploads(Limits(file_work_s=1))
    for function, *arguments in ((time.sleep, 100), (os._exit, 1)):
        with pytest.raises(Rejected, match="could not finish"):
            await uploads.work(function, *arguments)
    assert await uploads.work(Path.cwd) == Path.cwd()
    assert await uploads.work(os.getpid) == await uploads.work(os.getpid)
    await uploads.finish()


async def test_work_that_is_cancelled_ends_at_once(tmp_path):
    work = asyncio.create_task(Uploads(Limits()).work(never_ends, tmp_path / "pid"))
    await eventually((tmp_path / "pid").exists)
    work.cancel()
    await eventually(lambda: has_ended(int((tmp_path / "pid").read_text())))
    assert work.cancelled()


async def test_a_worker_that_is_starting_outlives_ctrl_c():
    before, workers = set(multiprocessing.active_children()), Workers(1, niceness=0)
    workers.warm_up()
    (process,) = set(multiprocessing.active_children()) - before
    os.kill(process.pid, signal.SIGINT)
    assert await workers.run(os.getpid) == process.pid
    workers.close()


async def test_the_upload_of_a_killed_server_is_swept_and_a_living_ones_is_not(
    redis_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def uploads():
        return list(tmp_path.glob("fraylog-*/upload"))

    with ServerProcess(
        tmp_path / "server", redis_url=redis_url, environment={"TMPDIR": str(tmp_path)}
    ) as doomed:
        token = bearer((await doomed.create()).gm)["Authorization"]
        _, writer = await asyncio.open_connection("127.0.0.1", doomed.port)
        head = f"POST /api/table/maps HTTP/1.1\r\nHost: x\r\nAuthorization: {token}\r\n"
        head += "Content-Length: 99999\r\n\r\n"
        writer.write(head.encode() + plain_image())
        await eventually(uploads)
        sweep_scratch()
        (left,) = uploads()
        doomed.kill()
        writer.close()
    assert left.exists()
    async with serve(redis_url):
        await eventually(lambda: not left.parent.exists())
