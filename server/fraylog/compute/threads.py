"""The threads of this process, and whether any of them has work."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# While this is empty, the event loop gets the interpreter back at once after a system call.
unfinished_jobs: set[Future[Any]] = set()


class Threads(ThreadPoolExecutor):
    def submit(self, function: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> Future[T]:
        job = super().submit(function, *arguments, **options)
        unfinished_jobs.add(job)
        job.add_done_callback(unfinished_jobs.discard)
        return job
