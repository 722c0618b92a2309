import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

logger = logging.getLogger(__name__)

Id = TypeVar("Id")


def try_each(ids: Iterable[Id], work: Callable[[Id], object]) -> None:
    """One broken row must not stop every other clock."""
    for each in list(ids):
        try:
            work(each)
        except Exception:
            logger.exception("Could not do what was due for %s", each)
