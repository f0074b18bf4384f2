import asyncio
import os
import time
from pathlib import Path

import pytest

from fraylog.limits import Limits
from fraylog.uploads import Uploads
from fraylog_events.errors import Rejected
from tests.support.servers import eventually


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


async def test_work_that_is_cancelled_ends_at_once(tmp_path):
    work = asyncio.create_task(Uploads(Limits()).work(never_ends, tmp_path / "pid"))
    await eventually((tmp_path / "pid").exists)
    work.cancel()
    await eventually(lambda: has_ended(int((tmp_path / "pid").read_text())))
    assert work.cancelled()
