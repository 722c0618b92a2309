import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

logger = logging.getLogger(__name__)

Id = TypeVar("Id")


def try_each(ids: Iterable[Id], work: Callable[[Id], object]) -> None:
    """Logs a failure and goes on, so that one broken row does not hold up the rest."""
    for each in list(ids):
        try:
            work(each)
        except Exception:
            logger.exception("Could not do what was due for %s", each)
