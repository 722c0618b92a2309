"""The notices that wait for one channel. They are claimed under a lease, and cleared once sent."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.models import User
from games.actions.locks import lock_name
from games.models import Channel, Notice, NoticeKind
from games.queries.notices import current_notices, with_subjects

LEASE = timedelta(minutes=2)  # longer than any attempt can take
_FIRST_RETRY = timedelta(seconds=2)
_LONGEST_RETRY = timedelta(minutes=10)
_TIME_TO_REACT = timedelta(hours=1)
_SHORTEST_MAILED_TURN = 600  # seconds: on a quicker clock each move could bring a mail

# Returns the earliest time at which a user may be sent these notices.
Policy = Callable[[User, Sequence[Notice], datetime], datetime]


def backoff(tries_before: int) -> timedelta:
    return min(_FIRST_RETRY * (1 << min(tries_before, 20)), _LONGEST_RETRY)


class Outbox(NamedTuple):
    channel: Channel

    @property
    def due_at(self) -> str:
        return f"{self.channel}_due_at"

    @property
    def tries(self) -> str:
        return f"{self.channel}_tries"

    def due(self, now: datetime) -> QuerySet[Notice]:
        return Notice.objects.filter(**{f"{self.due_at}__lte": now})

    def next_user_id(self, now: datetime) -> int | None:
        return self.due(now).order_by(self.due_at).values_list("user", flat=True).first()

    @transaction.atomic
    def claim(self, user_id: int, policy: Policy, now: datetime) -> list[Notice]:
        """Leases what this user may be sent now. Drops stale notices, and postpones early ones."""
        lock_name(f"{self.channel} for {user_id}")
        user = User.objects.get(pk=user_id)
        due = Q(**{f"{self.due_at}__lte": now})
        # Notices that are not yet due go along too, unless another job is sending them.
        untried = Q(**{f"{self.due_at}__isnull": False, self.tries: 0})
        # Without "user", Django would fetch each row again, and fail on one deleted meanwhile.
        waiting = list(user.notices.filter(due | untried).only("user", "at", self.due_at))
        current = current_notices(user, self.channel).filter(due | untried)
        if not user.is_active:
            current = current.filter(kind=NoticeKind.STAFF)
        notices = list(with_subjects(current, user).order_by("at"))
        self.clear([notice for notice in waiting if notice not in notices])
        if not any(getattr(notice, self.due_at) <= now for notice in notices):
            return []
        if (allowed_at := min([policy(user, notices, now), *self.last_moments(notices)])) > now:
            self._unchanged(notices).filter(due).update(**{self.due_at: allowed_at})
            return []
        self._unchanged(notices).update(**{self.due_at: now + LEASE, self.tries: F(self.tries) + 1})
        return notices

    def last_moments(self, notices: Sequence[Notice]) -> list[datetime]:
        """When each low-time warning must go out to be of use, whatever would hold it back."""
        shortest = _SHORTEST_MAILED_TURN if self.channel == Channel.EMAIL else 0
        return [
            match.deadline - min((match.deadline - notice.at) / 2, _TIME_TO_REACT)
            for notice in notices
            if notice.kind == NoticeKind.TIME_LOW and (match := notice.match) and match.deadline
            if match.full_clock.total_seconds() >= shortest
        ]

    def clear(self, notices: Sequence[Notice]) -> None:
        self._unchanged(notices).update(**{self.due_at: None})

    def retry(
        self, notices: Sequence[Notice], now: datetime, wait: timedelta = timedelta()
    ) -> None:
        delay = max(backoff(self.tries_before(notices)), wait)
        self._unchanged(notices).update(**{self.due_at: now + delay})

    def tries_before(self, notices: Sequence[Notice]) -> int:
        return min(int(getattr(notice, self.tries)) for notice in notices)

    def _unchanged(self, notices: Sequence[Notice]) -> QuerySet[Notice]:
        """Their rows, except any that was read or replaced by a newer notice meanwhile."""
        ids, times = [notice.pk for notice in notices], [notice.at for notice in notices]
        return Notice.objects.filter(pk__in=ids, at__in=times).exclude(**{self.due_at: None})
