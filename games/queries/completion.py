"""How many of their recent matches against people a player finished, or let time out."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import IntegerField, OuterRef, Subquery
from django.utils import timezone

from accounts.models import User
from games.models import Seat

RECENT_MATCHES = 20
RECENT = timedelta(days=90)  # so that a bad record mends even if nobody will play them


class Completion(NamedTuple):
    finished: int = 0
    timed_out: int = 0

    @property
    def total(self) -> int:
        return self.finished + self.timed_out

    @property
    def is_good(self) -> bool:
        """One time-out, or one in five, is forgiven. So a newcomer's record is good."""
        return self.timed_out <= max(1, self.total // 5)


class _Count(Subquery):
    """Django cannot aggregate over a sliced subquery."""

    template = "(SELECT COUNT(*) FROM (%(subquery)s) recent WHERE %(which)s)"


def completions(user_ids: Collection[int]) -> dict[int, Completion]:
    """One query, or none for nobody. It reads at most `RECENT_MATCHES` seats of each."""
    if not user_ids:
        return {}
    seats = Seat.objects.filter(user=OuterRef("pk"), counted_at__gte=timezone.now() - RECENT)
    recent = seats.order_by("-counted_at", "timed_out").values("timed_out")[:RECENT_MATCHES]
    counts = (
        _Count(recent, IntegerField(), which=which)
        for which in ("NOT recent.timed_out", "recent.timed_out")
    )
    rows = User.objects.filter(pk__in=user_ids).values_list("pk", *counts)
    return {user_id: Completion(finished, timed_out) for user_id, finished, timed_out in rows}


def completion_of(user: User) -> Completion:
    return completions([user.pk])[user.pk]
