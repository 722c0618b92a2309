import logging
from collections.abc import Callable, Iterable

logger = logging.getLogger(__name__)


def for_each_match(match_ids: Iterable[str], work: Callable[[str], object]) -> None:
    """One broken match must not stop every other clock."""
    for match_id in list(match_ids):
        try:
            work(match_id)
        except Exception:
            logger.exception("Could not do what was due in match %s", match_id)
