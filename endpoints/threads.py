"""Running a request, or any work of that size, on one of the server's threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from django.db import close_old_connections

T = TypeVar("T")


def with_room(work: Callable[..., T], *args: Any) -> T:
    """Call `work` with its frames in one block of memory.

    CPython keeps frames in blocks of 16 kB, and maps and unmaps one each time that a call crosses
    an edge. Django's loops sit on such edges hundreds of times a request. A frame of 128 kB gets
    a block of twice that, and the calls below it use the rest.
    """
    return work(*args)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**14)


async def in_thread(threads: Executor, work: Callable[..., T], *args: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, as_a_request, work, *args)


def as_a_request(work: Callable[..., T], *args: Any) -> T:
    """For work that Django does not know of, and so would leave a connection open after."""
    try:
        return with_room(work, *args)
    finally:
        close_old_connections()
