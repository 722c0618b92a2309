"""Large changes, made a batch at a time, since on SQLite a transaction holds up every other.

What does not fit in the transaction that orders it is stored as a `Chore`. A batch is done and
struck off in one transaction, under the tournament's lock, so it happens exactly once.
"""

import random
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from fractions import Fraction
from functools import wraps
from typing import Any, ParamSpec, Protocol

from django.db import connection, transaction
from django.utils import timezone

from games.actions.batches import giving_way, try_each
from games.core.allowance import Allowance
from games.models import Chore, Tournament
from games.queries.tournaments import load_tournament

BATCHES_A_REQUEST, BATCHES_A_SWEEP = 16, 8
_LONGEST_SECONDS = 1  # with its rests: a director, or every other tournament, is waiting
_BUSY = 0.2  # of a core, used by the rest of the process
_BUSY_PART = Fraction(1, 3)
_allowance = Allowance()

Arguments = ParamSpec("Arguments")


class Work(Protocol):
    def __call__(
        self, tournament: Tournament, items: Sequence[Any], now: datetime, /, **terms: Any
    ) -> None: ...


_KINDS: dict[str, tuple[Callable[..., None], int]] = {}


def in_batches(kind: str, size: int) -> Callable[[Callable[..., None]], Work]:
    """Call the result with the tournament locked. Its items and terms must be JSON."""

    def register(work: Callable[..., None]) -> Work:
        _KINDS[kind] = work, size

        def order(
            tournament: Tournament, items: Sequence[Any], now: datetime, /, **terms: Any
        ) -> None:
            if len(items) > size or (items and tournament.chores.exists()):
                tournament.chores.create(kind=kind, items=list(items), terms=terms)
            elif items:
                work(tournament, items, now, **terms)

        return order

    return register


def with_chores(action: Callable[Arguments, Tournament]) -> Callable[Arguments, Tournament]:
    """Runs an action as a transaction, and then the first batches of what it has left to do."""

    @wraps(action)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Tournament:
        with transaction.atomic():
            tournament = action(*args, **kwargs)
        if work_off(tournament.id, timezone.now()):
            return load_tournament(tournament.id)
        return tournament

    return run


def sweep_chores(now: datetime) -> None:
    """Directors share the batches. A league works off its own, which would crowd these out."""
    chores = Chore.objects.filter(tournament__league=None)
    rows = list(chores.values_list("tournament__director", "tournament").distinct())
    one_of_each = list(dict(random.sample(rows, len(rows))).values())
    some = random.sample(one_of_each, min(len(one_of_each), BATCHES_A_SWEEP))
    try_each(some, lambda each: work_off(each, now, BATCHES_A_SWEEP // len(some)))


def work_off(
    tournament_id: str,
    now: datetime,
    most: int = BATCHES_A_REQUEST,
    allowance: Allowance = _allowance,
) -> bool:
    """Whether it did anything. A busy process does fewer batches, and each in parts."""
    done, may_stop = Fraction(), not connection.in_atomic_block
    until = time.monotonic() + _LONGEST_SECONDS
    while done < most and Chore.objects.filter(tournament=tournament_id).exists():
        if may_stop and (time.monotonic() > until or allowance.is_used_up()):
            break
        part = _BUSY_PART if may_stop and allowance.others > _BUSY else Fraction(1)
        with allowance.spending(), giving_way():
            _do_a_batch(load_tournament(tournament_id, lock=True), now, part)
        done += part
    return done > 0


def _do_a_batch(tournament: Tournament, now: datetime, part: Fraction) -> None:
    if (chore := tournament.chores.order_by("pk").first()) is None:
        return
    work, whole = _KINDS[chore.kind]
    size = max(int(whole * part), 1)
    batch, chore.items = chore.items[:size], chore.items[size:]
    if chore.items:
        chore.save(update_fields=["items"])
    else:
        chore.delete()
    work(tournament, batch, now, **chore.terms)
