"""Database work from the event loop, in a bounded pool of threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings

T = TypeVar("T")

_threads = ThreadPoolExecutor(settings.THREADS["sockets"], thread_name_prefix="sockets")


async def in_database_thread(work: Callable[[], T]) -> T:
    return await DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)()
