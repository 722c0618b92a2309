"""Personal bests."""

from typing import NamedTuple

from django.db.models import Count, Min

from accounts.models import User
from games.models import PracticeRun

BESTS_SHOWN = 5


class Bests(NamedTuple):
    runs: int
    fastest_ms: int | None
    best: list[PracticeRun]
    latest: PracticeRun | None


def personal_bests(user: User, *, typing: bool) -> Bests:
    runs = user.practice_runs.filter(typing=typing)
    return Bests(
        **runs.aggregate(runs=Count("pk"), fastest_ms=Min("fastest_ms")),
        best=list(runs.order_by("total_ms", "at")[:BESTS_SHOWN]),
        latest=runs.order_by("at").last(),
    )
