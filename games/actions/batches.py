"""Work that comes in many pieces."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import IntegerField, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber

logger = logging.getLogger(__name__)

Id = TypeVar("Id")
BATCH, BATCH_FOR_ONE = 200, 10
_DELETED_AT_ONCE, _MOST_BATCHES = 500, 200
_LONGEST_REST = 0.05
_MOST_RESTS = 8
_CALM = 0.5  # of a core


@contextmanager
def giving_way() -> Iterator[None]:
    """One transaction of many. It rests for as long as it ran, and more in a busy process."""
    with transaction.atomic():
        began, cpu_before = time.monotonic(), time.process_time()
        yield
    if connection.in_atomic_block:
        return
    ran = time.monotonic() - began
    for _ in range(_MOST_RESTS):
        time.sleep(min(ran, _LONGEST_REST))
        if time.process_time() - cpu_before < _CALM * (time.monotonic() - began):
            break


def fair_batch(rows: QuerySet[Any], user: str, order: str, *fields: str) -> list[Any]:
    """Everybody's first row, then their second, and so on. A bot account counts as its owner.

    Each is a tuple of those fields and the person's id. `user` names the field that says whose.
    """
    person = Coalesce(f"{user}__owner", user, output_field=IntegerField())
    ranked = rows.annotate(place=Window(RowNumber(), partition_by=person, order_by=order))
    first = ranked.order_by("place", order).values_list("place", *fields, person)[:BATCH]
    return [row[1:] for row in first if row[0] <= BATCH_FOR_ONE]


def batches_of(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """Each is few enough to delete in one transaction. The next run finds any beyond 100,000."""
    keys = list(rows.values_list("pk", flat=True)[: _DELETED_AT_ONCE * _MOST_BATCHES])
    for start in range(0, len(keys), _DELETED_AT_ONCE):
        yield rows.filter(pk__in=keys[start : start + _DELETED_AT_ONCE])


def delete_in_batches(rows: QuerySet[Any]) -> None:
    for batch in batches_of(rows):
        with giving_way():
            batch.delete()


def try_each(ids: Iterable[Id], work: Callable[[Id], object]) -> None:
    """Logs a failure and goes on, so that one broken row does not hold up the rest."""
    for each in list(ids):
        try:
            work(each)
        except Exception:
            logger.exception("Could not do what was due for %s", each)
