"""Work that comes in many pieces."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

logger = logging.getLogger(__name__)

Id = TypeVar("Id")
_LONGEST_REST = 0.05


@contextmanager
def giving_way() -> Iterator[None]:
    """One transaction of many. It rests for as long as it ran, so others get half of the time."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - began, _LONGEST_REST))


def try_each(ids: Iterable[Id], work: Callable[[Id], object]) -> None:
    """Logs a failure and goes on, so that one broken row does not hold up the rest."""
    for each in list(ids):
        try:
            work(each)
        except Exception:
            logger.exception("Could not do what was due for %s", each)
